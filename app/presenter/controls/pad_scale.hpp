#pragma once

#include "app/figure/page/geometry.hpp"
#include "scenes/topic.hpp"

namespace spinlab::presenter {

/// Between a pad's two values and the places on it, which go from (0, 0) at the top left to (1, 1).
struct PadScale {
    /// Its lines cut each side into so many parts.
    static constexpr int divisions = 4;

    PadScale(const Topic& topic, const Pad& pad)
        : across(*topic.find_setting(pad.across)), up(*topic.find_setting(pad.up)), is_direction(pad.inverted) {}

    [[nodiscard]] figure::Point place_of(const Vector2& values) const;
    /// The pad's lines attract the point, so that 0 and right angles are easy to hit.
    [[nodiscard]] Vector2 values_at(const figure::Point& place) const;
    /// After a key has moved it by so many of the smallest steps to the right and upward.
    [[nodiscard]] Vector2 nudged(const Vector2& values, int right, int upward) const;
    /// Whether a line from the place of (0, 0) to the knob means anything.
    [[nodiscard]] bool has_origin() const { return is_direction || (across.slider.low < 0 && up.slider.low < 0); }

    Setting across;
    Setting up;
    /// The values are an azimuth and an angle from the vertical. Their direction is shown as seen from above, with
    /// straight up in the middle, the level directions on a ring, and straight down at the rim.
    bool is_direction;
};

}  // namespace spinlab::presenter
