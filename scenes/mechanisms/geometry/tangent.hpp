#pragma once

#include "engine/numerics/rotation.hpp"

namespace spinlab::mechanism {

/// The straight stretch of a rope from one circle to the next. A radius is positive if the rope goes round that circle
/// counter-clockwise, and 0 at an end.
///
/// The rope meets a circle at its centre less ρ e⊥, where e is its direction and e⊥ is e turned left. So the centres
/// are d = ℓ e + Δρ e⊥ apart, which gives ℓ and e.
struct Tangent {
    Tangent(const Vector2& from, double from_radius, const Vector2& to, double to_radius) {
        const Vector2 between = to - from;
        const double step = to_radius - from_radius;
        squared_length = between.squaredNorm() - step * step;
        length = std::sqrt(squared_length);
        direction = between.isZero(0) ? Vector2(0, -1)
                                      : Vector2((length * between - step * left_of(between)) / between.squaredNorm());
        start = from - from_radius * left_of(direction);
        end = to - to_radius * left_of(direction);
    }

    /// Negative if there is no such stretch.
    double squared_length;
    double length;
    Vector2 direction;
    Vector2 start;
    Vector2 end;
};

}  // namespace spinlab::mechanism
