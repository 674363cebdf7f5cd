#pragma once

#include "app/presenter/body_points.hpp"
#include "app/presenter/shown_run.hpp"

namespace spinlab::presenter {

/// The frame from which all is seen at one time. At the start it lies as the room does.
class Ride {
public:
    /// With no ride chosen, it is the room's.
    Ride(const Inspection& inspection, const Picture& start, const Picture& now);

    [[nodiscard]] bool is_room() const { return is_room_; }
    /// For the legend.
    [[nodiscard]] std::string description() const;
    /// From where a point is drawn in the room to where it is seen.
    [[nodiscard]] const Eigen::Isometry3d& to_seen() const { return to_seen_; }
    /// The body with its rates as they are measured in this frame, but along the room's axes.
    [[nodiscard]] RigidBody relative(RigidBody body) const;
    /// Moves all that is in the picture to where it is seen.
    void carry(Picture& picture) const;

private:
    /// Its spin is 0 unless the frame turns with it.
    RigidBody carrier_;
    Eigen::Isometry3d to_seen_ = Eigen::Isometry3d::Identity();
    bool is_room_ = true;
    bool turns_ = false;
};

/// What stands still in the room passes by a rider, so it becomes part of each picture.
void add_room(const Stage& stage, Picture& picture);
/// The stage without that, with its tracks as they are seen on the ride.
[[nodiscard]] Stage ridden_stage(const ShownRun& shown, const Inspection& inspection);

}  // namespace spinlab::presenter
