#pragma once

#include <QCheckBox>
#include <QGridLayout>

#include "app/core/lab/fit.hpp"
#include "app/window/controls/fields.hpp"
#include "app/window/controls/side_panel.hpp"
#include "app/window/state/session.hpp"

namespace spinlab::window {

/// Which settings are free, the button that fits them, and what came of it.
class FitTab final : public SidePanel {
    Q_OBJECT
public:
    explicit FitTab(Session& session);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void rebuild();
    /// In two columns where their labels fit, and otherwise in one.
    void arrange_boxes();
    void run_fit();

    Session& session_;
    QGridLayout* boxes_ = nullptr;
    QLabel* report_ = nullptr;
    /// The report is of this, and goes when that changes.
    SharedMeasured fitted_;
};

}  // namespace spinlab::window
