#pragma once

#include <span>

#include "scenes/picture.hpp"

namespace spinlab::presenter {

/// How one body, or several together, turn about an axis through a point.
struct Turning {
    /// About the parallel axis through the centre of mass. Several bodies have none.
    std::optional<double> own_inertia;
    double inertia = 0;
    /// A point's is the rate at which it goes round the axis. Several bodies have one only if they turn as one.
    std::optional<double> spin;
    double angular_momentum = 0;
    double kinetic_energy = 0;
};

/// One for each body, and last that of the whole. `axis` is a unit vector.
[[nodiscard]] std::vector<Turning> turnings_of(std::span<const RigidBody> bodies, const Vector3& point,
                                               const Vector3& axis);

}  // namespace spinlab::presenter
