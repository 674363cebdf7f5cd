#pragma once

#include <array>

#include "scenes/mechanisms/geometry/pose.hpp"

namespace spinlab::mechanism {

inline constexpr int max_bodies = 100;
inline constexpr int max_parts = 500;
/// The number of the room among the bodies. The others count from 1.
inline constexpr int room = 0;

/// The bodies of one island at one instant. The poses of other bodies have no value.
struct Frame {
    Frame() { poses[room] = Pose::at_rest({0, 0}); }

    [[nodiscard]] const Pose& operator[](int body) const { return poses[body]; }

    std::array<Pose, max_bodies + 1> poses;
    double t = 0;
    /// What switches at a set time does so between legs, so within a leg it is as it was at the leg's start.
    double leg_start = 0;
};

/// A point that is fixed in a body, or in the room.
struct Anchor {
    int body = room;
    /// In the body's own axes.
    Vector2 offset = Vector2::Zero();

    [[nodiscard]] Vector2 arm(const Frame& frame) const { return frame[body].turned(offset); }
    [[nodiscard]] Vector2 place(const Frame& frame) const { return frame[body].in_room(offset); }
    [[nodiscard]] Vector2 velocity(const Frame& frame) const {
        return frame[body].velocity + frame[body].spin * left_of(arm(frame));
    }
    /// The part of its acceleration that the body's accelerations do not give.
    [[nodiscard]] Vector2 centripetal(const Frame& frame) const {
        return -frame[body].spin * frame[body].spin * arm(frame);
    }
};

}  // namespace spinlab::mechanism
