#pragma once

#include <QMenu>

#include "app/window/pages/pages.hpp"

namespace spinlab::window {

/// The manual is built into the program, and opens in a window of its own.
void add_help_menu(QMenu& menu, const Pages& pages);

}  // namespace spinlab::window
