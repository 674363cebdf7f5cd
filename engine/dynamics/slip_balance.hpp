#pragma once

#include <optional>

#include "engine/numerics/vectors.hpp"

namespace spinlab {

/// How a slip u in a plane changes while friction acts against the direction d: u' = push − braking d.
///
/// On a ball, the braking is a multiple of the identity. On any other body it differs by direction, and it is not
/// symmetric if friction changes its own load.
struct SlipBalance {
    Vector2 push;
    Eigen::Matrix2d braking;

    [[nodiscard]] Vector2 change(const Vector2& direction) const { return push - braking * direction; }
    [[nodiscard]] bool is_isotropic() const;
    /// The d at which the slip does not change, if that is shorter than 1, so that friction can hold.
    [[nodiscard]] std::optional<Vector2> holding_share() const;
    /// The direction in which a slip changes without turning. Of several, it is that in which the slip grows fastest
    /// or dies most slowly. A slip from rest takes it. Empty if nothing pushes.
    [[nodiscard]] std::optional<Vector2> steady_direction() const;
    /// A constant d, no longer than 1, that brings this slip exactly to rest in about the time that it has left. Empty
    /// if friction cannot stop it.
    [[nodiscard]] std::optional<Vector2> arriving_share(const Vector2& slip) const;
};

}  // namespace spinlab
