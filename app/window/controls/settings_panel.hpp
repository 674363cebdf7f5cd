#pragma once

#include <QBoxLayout>
#include <QMenu>

#include "app/window/controls/fields.hpp"
#include "app/window/controls/side_panel.hpp"
#include "app/window/state/session.hpp"

namespace spinlab::window {

/// The controls for whatever settings the scene declares, and the run's outcomes.
class SettingsPanel final : public SidePanel {
    Q_OBJECT
public:
    explicit SettingsPanel(Session& session);

    /// Folded, it is one row of the sliders that the user keeps.
    [[nodiscard]] bool is_folded() const { return is_folded_; }
    void set_folded(bool folded);
    /// The menu lists the present topic's settings, with a tick at those that are kept.
    void offer_kept_sliders(QMenu& menu);
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return {0, 0}; }

protected:
    bool event(QEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void rebuild();
    void add_kept_settings(QWidget& sheet);
    void add_setting(QBoxLayout& column, const Setting& setting);
    [[nodiscard]] QLayout* pad_column(const Pad& pad, ProblemLabel* problem);
    [[nodiscard]] NumberField* field_for(const Setting& setting, ProblemLabel* problem);
    void add_pads_and_actions(QBoxLayout& column);
    void add_duration(QBoxLayout& column);
    void add_more(QBoxLayout& column);

    Session& session_;
    bool more_open_ = false;
    bool is_folded_ = false;
};

}  // namespace spinlab::window
