#pragma once

#include <QBoxLayout>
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

protected:
    void changeEvent(QEvent* event) override;

private:
    void rebuild();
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
    bool more_open_ = false;
};

}  // namespace spinlab::window
