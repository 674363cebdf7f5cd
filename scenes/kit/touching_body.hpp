#pragma once

// The columns and the picture of any body that touches a surface in one point.

#include "scenes/kit/kit.hpp"

namespace spinlab::kit {

/// At one instant, in the room's axes.
struct TouchingBody {
    /// Of mass.
    Vector3 centre = Vector3::Zero();
    Vector3 velocity = Vector3::Zero();
    Vector3 acceleration = Vector3::Zero();
    Vector3 spin = Vector3::Zero();
    Vector3 angular_acceleration = Vector3::Zero();
    /// From the centre to the point that is nearest the surface.
    Vector3 arm = Vector3::Zero();
    Vector3 normal = Vector3::UnitZ();
    double normal_force = 0;
    Vector3 friction = Vector3::Zero();
    Vector3 slip = Vector3::Zero();
    /// The torque of rolling resistance.
    Vector3 resistance = Vector3::Zero();
    Regime regime = Regime::airborne;

    [[nodiscard]] Vector3 contact() const { return centre + arm; }
};

[[nodiscard]] std::vector<Column> touching_columns();
/// One for each of those columns.
void append(std::vector<Cell>& cells, const TouchingBody& body, const std::optional<Quaternion>& attitude);

/// What a picture needs to know of the body besides its motion.
struct Portrait {
    Word name;
    Shape shape;
    double mass = 0;
    Eigen::Matrix3d inertia = Eigen::Matrix3d::Zero();
    Vector3 weight = Vector3::Zero();
};

/// Adds the body with its spin, its slip and its free-body diagram. The first that is added becomes the focus.
void add_body(Picture& picture, const TouchingBody& body, const Portrait& portrait);
/// Past the limit of its attitude, a ball is a blur anyway.
[[nodiscard]] Portrait ball_portrait(const TouchingBody& body, const Settings& settings,
                                     const std::optional<Quaternion>& attitude, double t);

/// The friction of a one-sided contact with this name, whose rows are 0 for the normal and 1 and 2 for the slip.
[[nodiscard]] Friction rolling_friction(std::string_view part, const Settings& settings);

}  // namespace spinlab::kit
