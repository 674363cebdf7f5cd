#pragma once

#include "app/core/workbench/tools.hpp"

namespace spinlab::workbench {

/// Adds a part under this name, or the next that is free.
void add_part(Placing& placing, std::string_view name, Field part);

[[nodiscard]] Placing place_track(const Clicks& clicks);
[[nodiscard]] Placing place_curve(const Clicks& clicks);
[[nodiscard]] Placing place_loop(const Clicks& clicks);
[[nodiscard]] Placing place_ball(const Clicks& clicks);
[[nodiscard]] Placing place_pulley(const Clicks& clicks);
[[nodiscard]] Placing place_block(const Clicks& clicks);
[[nodiscard]] Placing place_plate(const Clicks& clicks);
[[nodiscard]] Placing place_rod(const Clicks& clicks);
[[nodiscard]] Placing place_point(const Clicks& clicks);

}  // namespace spinlab::workbench
