#pragma once

#include <QMenu>
#include <QToolButton>
#include "app/window/state/session.hpp"

namespace spinlab::window {

/// Adds an entry to a menu, with its key.
QAction* add_action(QWidget& menu, const char* name, const QString& text, const QKeySequence& key,
                    std::function<void()> act);
/// Adds an entry that turns one of the view's options on and off.
QAction* add_switch(QWidget& menu, Session& session, const char* name, const QString& text, Qt::Key key,
                    bool ViewOptions::*option);
/// Calls `refresh` now, and whenever the settings, the ghosts or the options have changed.
void keep_up(Session& session, QAction* action, const std::function<void()>& refresh);
/// A question stands on the projector, so menus and tabs make way for it. Their keys still work.
[[nodiscard]] bool is_asking_the_class(const Session& session);

/// The button shows the action's icon, and its text and key as a tool tip.
[[nodiscard]] QToolButton* button_for(QAction* action, double icon_ems = 2);

}  // namespace spinlab::window
