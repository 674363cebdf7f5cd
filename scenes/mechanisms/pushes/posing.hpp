#pragma once

// The engine itself finds how a mechanism gives way. It is struck at the hand, and glides with no friction so briefly
// that gravity and springs do nothing. Joints, ropes and contacts then hold to the engine's own accuracy.

#include "scenes/mechanisms/motion/leg.hpp"

namespace spinlab::mechanism {

/// A mechanism at its start, which a hand takes by one body.
class Posing {
public:
    /// `offset` is where it is taken, from the body's centre of mass. `left_out` names links that are to have no say.
    Posing(Assembly assembly, int body, const Vector2& offset, std::span<const std::string> left_out);
    Posing(const Posing&) = delete;
    Posing& operator=(const Posing&) = delete;
    ~Posing() = default;

    /// With the place where it is taken as near as it can come to being moved by this much.
    [[nodiscard]] Situation moved(const Vector2& by) const;
    /// How the body moves if it is to have this velocity, as far as it can.
    [[nodiscard]] Pose launched(const Vector2& velocity) const;
    /// Whether the centres of all bodies can start to move in these proportions.
    [[nodiscard]] bool allows(std::span<const Vector2> shifts) const;

private:
    [[nodiscard]] std::optional<LegStart> after(LegStart start, double time) const;
    [[nodiscard]] std::optional<LegStart> struck(LegStart start, const Vector2& impulse) const;

    Assembly assembly_;
    int body_;
    Vector2 offset_;
    LegStart start_;
};

}  // namespace spinlab::mechanism
