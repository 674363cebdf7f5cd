#pragma once

// Moves a small case with no rule for choosing contacts: wherever two surfaces overlap, a damped spring pushes them
// apart, and another along them gives way at Coulomb's limit, as in Cundall and Strack's distinct elements.

#include "tests/support/small_case.hpp"

namespace spinlab::test {

struct ContactSprings {
    /// In rad/s, of the lightest body on one normal spring.
    double frequency = 0;
    /// As a share of the critical damping of that oscillation.
    double damping = 0;
    /// The stiffness and the damping along the surface, as a share of those across it.
    double shear = 0;
};

/// For each body, the x and y of its centre and the angle through which it has turned.
using SmallPoses = std::vector<Vector3>;

inline constexpr double time_between_poses = 0.01;

/// The poses after one such time, after two, and so on, to the end or to the first collision.
[[nodiscard]] std::vector<SmallPoses> move_on_springs(const SmallCase& small, const ContactSprings& springs);

}  // namespace spinlab::test
