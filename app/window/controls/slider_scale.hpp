#pragma once

#include <span>

#include "scenes/settings.hpp"

namespace spinlab::window {

/// The round step by which a control for this range moves.
[[nodiscard]] double step_of(Range range);
/// The nearest mark, if it is within `reach`, and otherwise the nearest multiple of `step` as a short decimal.
[[nodiscard]] double snapped(double value, double step, std::span<const SliderMark> marks = {}, double reach = 0);
[[nodiscard]] double share_of(Range range, double value);
[[nodiscard]] double value_at(Range range, double share);

}  // namespace spinlab::window
