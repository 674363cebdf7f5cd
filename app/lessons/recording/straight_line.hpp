#pragma once

#include <optional>
#include <span>

#include "engine/numerics/vectors.hpp"

namespace spinlab {

/// The line that lies nearest to some points, which is their principal axis.
struct StraightLine {
    Vector2 centre;
    /// Of length 1, and not to the left.
    Vector2 along;
    /// The standard error of its direction, in radians.
    double angle_error = 0;
    /// From the first point along it to the last.
    double length = 0;
    /// How far a smooth curve through the points strays from it, or 0 if noise would explain that.
    double bend = 0;

    /// More than a camera's distortion would make of a straight ramp.
    [[nodiscard]] bool is_curved() const { return bend > length / 100; }
};

/// Nothing if they are all in one place.
[[nodiscard]] std::optional<StraightLine> line_through(std::span<const Vector2> points);

}  // namespace spinlab
