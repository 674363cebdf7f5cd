#pragma once

#include <QWidget>

#include "app/window/workbench/bench.hpp"

namespace spinlab::window {

/// The forces and rates of one part at the time on show. They follow a drag. Null if the part has none.
[[nodiscard]] QWidget* readings_of(const Bench& bench, const std::string& part);

}  // namespace spinlab::window
