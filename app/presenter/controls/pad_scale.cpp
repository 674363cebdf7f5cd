#include "app/presenter/controls/pad_scale.hpp"

#include <algorithm>
#include <numbers>
#include "app/presenter/controls/slider_scale.hpp"

namespace spinlab::presenter {
namespace {

double value_near(Range range, double share, int parts) {
    std::vector<SliderMark> lines;
    for (int i = 0; i <= parts; ++i) lines.push_back({value_at(range, 1.0 * i / parts)});
    return snapped(value_at(range, share), step_of(range), lines, (range.high - range.low) / 50);
}

}  // namespace

figure::Point PadScale::place_of(const Vector2& values) const {
    if (!is_direction) return {share_of(across.slider, values.x()), 1 - share_of(up.slider, values.y())};
    const double azimuth = values.x() * std::numbers::pi / 180;
    return figure::Point(0.5, 0.5) +
           std::remainder(values.y(), 360) / 360 * Vector2(std::cos(azimuth), -std::sin(azimuth));
}

Vector2 PadScale::values_at(const figure::Point& place) const {
    if (!is_direction)
        return {value_near(across.slider, place.x(), divisions), value_near(up.slider, 1 - place.y(), divisions)};
    const Vector2 ray = place - figure::Point(0.5, 0.5);
    const double turns = std::atan2(-ray.y(), ray.x()) / (2 * std::numbers::pi);
    return {std::fmod(value_near({0, 360}, turns - std::floor(turns), 2 * divisions), 360),
            value_near({0, 180}, 2 * ray.norm(), divisions)};
}

Vector2 PadScale::nudged(const Vector2& values, int right, int upward) const {
    const auto moved = [](Range range, double value, int steps) {
        const double step = step_of(range);
        return steps == 0 ? value : std::clamp(snapped(value + steps * step, step), range.low, range.high);
    };
    return {moved(across.slider, values.x(), right), moved(up.slider, values.y(), is_direction ? -upward : upward)};
}

}  // namespace spinlab::presenter
