#pragma once

// The built-in scenes that move in one plane, as mechanisms.

#include "app/workbench/design.hpp"

namespace spinlab::workbench {

[[nodiscard]] bool is_restated(const Topic& topic);
/// The settings that its parts use become its sliders.
[[nodiscard]] Design restated(const Settings& settings);

}  // namespace spinlab::workbench
