#pragma once

#include <Eigen/Geometry>
#include <cmath>

#include "engine/numerics/trigonometry.hpp"

namespace spinlab {

using Quaternion = Eigen::Quaterniond;

/// The turn about a vector by its length. It changes smoothly, and so changes sign after one whole turn.
[[nodiscard]] inline Quaternion turn_by(const Vector3& rotation) {
    const double angle = rotation.norm();
    if (angle == 0) return Quaternion::Identity();
    const Vector2 half = direction_at(angle / 2);
    const Vector3 axis_part = rotation * (half.y() / angle);
    return {half.x(), axis_part.x(), axis_part.y(), axis_part.z()};
}

/// A quarter turn counter-clockwise.
[[nodiscard]] inline Vector2 left_of(const Vector2& vector) { return {-vector.y(), vector.x()}; }
[[nodiscard]] inline double cross(const Vector2& a, const Vector2& b) { return a.x() * b.y() - a.y() * b.x(); }

}  // namespace spinlab
