#pragma once

#include <span>

#include "scenes/topic.hpp"

namespace spinlab::presenter {

/// The round step by which a control for this range moves.
[[nodiscard]] double step_of(Range range);
[[nodiscard]] double step_of(const Setting& setting);
/// The nearest mark, if it is within `reach`, and otherwise the nearest multiple of `step` as a short decimal.
[[nodiscard]] double snapped(double value, double step, std::span<const SliderMark> marks = {}, double reach = 0);
[[nodiscard]] double share_of(Range range, double value);
[[nodiscard]] double value_at(Range range, double share);
/// Whether it has a slider of its own that is not under "more".
[[nodiscard]] bool is_main_slider(const Topic& topic, const Setting& setting);
/// A threshold is a result, so they are for `Show::revealed`. Once a setting that follows this one
/// has been set, as μ_s follows μ, that one decides, and has the marks alone.
[[nodiscard]] std::vector<SliderMark> marks_on_show(const Setting& setting, const Settings& settings);

}  // namespace spinlab::presenter
