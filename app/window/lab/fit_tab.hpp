#pragma once

#include <QPushButton>

#include "app/window/controls/fields.hpp"
#include "app/window/controls/side_panel.hpp"
#include "app/window/lab/fit_choices.hpp"

namespace spinlab::window {

/// What is free, the button that fits it, and what came of that.
class FitTab final : public SidePanel {
    Q_OBJECT
public:
    explicit FitTab(Session& session);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    QPushButton* add_button(QBoxLayout& row, const char* name, const QString& text, std::function<void()> act);
    void run_fit();
    void leave_out_outliers();
    /// Null once the data or the settings have changed.
    [[nodiscard]] const FitResult* current_result() const;
    void refresh();

    Session& session_;
    FitChoices* choices_;
    QLabel* report_ = symbol_label("");
    QPushButton* outliers_ = nullptr;
    QPushButton* page_ = nullptr;
    QPushButton* residuals_ = nullptr;
    std::optional<FitResult> result_;
};

}  // namespace spinlab::window
