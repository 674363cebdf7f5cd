#pragma once

#include <Eigen/Geometry>

#include "engine/numerics/vectors.hpp"

namespace spinlab {

/// The spin at which a ball rolls, with none about the surface's unit normal n. The touching point moves at
/// v + ω × (−r n), which is zero for ω = (n × v)/r.
[[nodiscard]] inline Vector3 rolling_spin(const Vector3& normal, const Vector3& velocity, double radius) {
    return normal.cross(velocity) / radius;
}

}  // namespace spinlab
