#pragma once

#include <QBoxLayout>
#include <QMenu>
#include <QScrollArea>

#include "app/window/controls/fields.hpp"
#include "app/window/state/session.hpp"

namespace spinlab::window {

/// A column that scrolls only up and down.
class SidePanel : public QScrollArea {
public:
    SidePanel();
    [[nodiscard]] QSize sizeHint() const override;
};

/// A symbol and a name, then a field and its unit.
[[nodiscard]] QLayout* field_row(std::string_view symbol, std::string_view label, QWidget* field,
                                 std::string_view unit);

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
    void place_results();
    void add_inertia_fields(QBoxLayout& column, const Setting& beta, ProblemLabel* problem);
    void add_setting(QBoxLayout& column, const Setting& setting);
    [[nodiscard]] QLayout* pad_column(const Pad& pad, ProblemLabel* problem);
    [[nodiscard]] NumberField* field_for(const Setting& setting, ProblemLabel* problem);
    void add_pads_and_actions(QBoxLayout& column);
    void follow_greying(QWidget* control, const Setting& setting);
    void add_duration(QBoxLayout& column);
    void add_more(QBoxLayout& column);
    /// Calls it now, and after each change of the settings for as long as `widget` lives.
    void keep_current(QWidget* widget, const std::function<void(const Settings&)>& show);

    Session& session_;
    /// They stay in view while the settings scroll.
    SidePanel* results_ = nullptr;
    bool more_open_ = false;
    bool is_folded_ = false;
};

}  // namespace spinlab::window
