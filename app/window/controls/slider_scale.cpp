#include "app/window/controls/slider_scale.hpp"

#include <algorithm>
#include <cmath>

#include "app/window/support/words.hpp"

namespace spinlab::window {

double step_of(Range range) { return round_step((range.high - range.low) / 400); }

double snapped(double value, double step, std::span<const SliderMark> marks, double reach) {
    const auto nearest =
        std::ranges::min_element(marks, {}, [&](const SliderMark& mark) { return std::abs(mark.value - value); });
    if (nearest != marks.end() && std::abs(nearest->value - value) <= reach) return nearest->value;
    const double steps = std::round(value / step);
    return step < 1 ? steps / std::round(1 / step) : steps * step;
}

double share_of(Range range, double value) {
    return std::clamp((value - range.low) / (range.high - range.low), 0.0, 1.0);
}

double value_at(Range range, double share) { return std::lerp(range.low, range.high, std::clamp(share, 0.0, 1.0)); }

}  // namespace spinlab::window
