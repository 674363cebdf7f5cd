#pragma once

#include <QMenu>
#include <QToolButton>

#include "app/window/state/playback.hpp"

namespace spinlab::window {

/// An entry of a menu, with its key.
QAction* add_action(QMenu& menu, const char* name, const QString& text, const QKeySequence& key,
                    std::function<void()> act);
/// Keeps a command to scenes that move, or to those that do not.
void show_only_if_moving(Session& session, QAction* action, bool moving = true);
/// A button that shows the action's icon, and its text and key as a tool tip.
[[nodiscard]] QToolButton* button_for(QAction* action, double icon_ems = 2);

/// The bar with the time slider and its buttons. It puts the same commands into `menu`.
class Transport final : public QWidget {
    Q_OBJECT
public:
    Transport(Session& session, Playback& playback, QMenu& menu);
};

}  // namespace spinlab::window
