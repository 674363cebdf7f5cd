#pragma once

#include "scenes/mechanisms/motion/situation.hpp"

namespace spinlab::mechanism {

/// How a body moves along the track that it has started on, as seen from what carries that.
class AlongTrack {
public:
    /// By the piece that it touches, and with `closed` only by those rows. Otherwise it goes by the nearest piece.
    AlongTrack(const Assembly& assembly, const Situation& situation, int body, const Frame& frame,
               const Large::RowSet* closed = nullptr);

    [[nodiscard]] bool touches() const { return touches_; }
    /// From where it has started.
    [[nodiscard]] double distance() const;
    [[nodiscard]] double velocity() const { return tangent().dot(relative_velocity()); }
    /// From those of the body and of the carrier, each of x, y and the angle.
    [[nodiscard]] double acceleration(const Vector3& own, const Vector3& of_carrier) const;

private:
    [[nodiscard]] double distance_in_lap() const;
    [[nodiscard]] Vector2 tangent() const { return -left_of(near_.normal); }
    [[nodiscard]] Vector2 relative_velocity() const { return pose_.velocity - carrier_.velocity_at(pose_.centre); }

    const Assembly& assembly_;
    const Situation& situation_;
    int body_;
    const Pose& pose_;
    const Pose& carrier_;
    const Feature* under_ = nullptr;
    Proximity near_;
    bool touches_ = false;
};

}  // namespace spinlab::mechanism
