#pragma once

#include <cmath>

#include "engine/numerics/rotation.hpp"

namespace spinlab::mechanism {

/// Where a body is. Its own axes have their origin at its centre of mass, and are the room's at t = 0.
struct Placement {
    Vector2 centre;
    /// The cosine and the sine of the angle through which it has turned.
    Vector2 heading;

    [[nodiscard]] static Placement of(const Vector2& centre, double angle) {
        return {centre, angle == 0 ? Vector2(1, 0) : direction_at(angle)};
    }
    [[nodiscard]] Vector2 turned(const Vector2& own) const { return own.x() * heading + own.y() * left_of(heading); }
    [[nodiscard]] Vector2 turned_back(const Vector2& vector) const {
        return {vector.dot(heading), cross(heading, vector)};
    }
    [[nodiscard]] Vector2 in_room(const Vector2& own) const { return centre + turned(own); }
    [[nodiscard]] Vector2 in_own(const Vector2& place) const { return turned_back(place - centre); }
};

/// Where a body is, and how it moves.
struct Pose : Placement {
    double angle;
    Vector2 velocity;
    double spin;

    [[nodiscard]] static Pose at_rest(const Vector2& centre) {
        return {Placement::of(centre, 0), 0, Vector2::Zero(), 0};
    }
    /// Of its own point that is now at this place.
    [[nodiscard]] Vector2 velocity_at(const Vector2& place) const { return velocity + spin * left_of(place - centre); }
};

}  // namespace spinlab::mechanism
