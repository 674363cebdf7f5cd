#pragma once

// How a control follows the setting that it shows, for as long as it lives.

#include <QWidget>

#include "app/window/state/session.hpp"

namespace spinlab::window {

/// Calls `show` now, and after each change of the settings.
inline void keep_current(Session& session, QWidget* control, const std::function<void(const Settings&)>& show) {
    show(session.document.settings());
    QObject::connect(&session.document, &Document::settings_changed, control,
                     [&session, show] { show(session.document.settings()); });
}

/// It is disabled while the setting has no effect.
inline void follow_greying(Session& session, QWidget* control, const Setting& setting) {
    const auto show = [&session, control, name = setting.name] { control->setEnabled(!session.view.is_greyed(name)); };
    show();
    QObject::connect(&session.view, &ViewState::greyed_changed, control, show);
}

}  // namespace spinlab::window
