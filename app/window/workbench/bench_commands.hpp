#pragma once

#include <QMenu>

#include "app/window/workbench/inspector.hpp"

namespace spinlab::window {

/// What can be done to the selected parts, and a way to each tool from the keyboard.
void add_bench_commands(QMenu& menu, Bench& bench, Inspector& inspector);

}  // namespace spinlab::window
