#pragma once

#include <QMenu>

#include "app/window/state/session.hpp"

namespace spinlab::window {

/// The manual is part of the program, and opens in a window of its own.
void add_help_menu(QMenu& menu, Session& session);

}  // namespace spinlab::window
