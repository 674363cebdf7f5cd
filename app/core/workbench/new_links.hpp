#pragma once

#include "app/core/workbench/tools.hpp"

namespace spinlab::workbench {

[[nodiscard]] Placing place_pin(const Clicks& clicks);
[[nodiscard]] Placing place_weld(const Clicks& clicks);
[[nodiscard]] Placing place_guide(const Clicks& clicks);
[[nodiscard]] Placing place_rope(const Clicks& clicks);
[[nodiscard]] Placing place_spring(const Clicks& clicks);
[[nodiscard]] Placing place_belt(const Clicks& clicks);
[[nodiscard]] Placing place_force(const Clicks& clicks);
[[nodiscard]] Placing place_contact(const Clicks& clicks);
[[nodiscard]] Placing place_gate(const Clicks& clicks);
[[nodiscard]] Placing place_trace(const Clicks& clicks);

}  // namespace spinlab::workbench
