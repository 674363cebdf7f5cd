#pragma once

// Things to draw in a scene that moves in the x-z plane and is seen from −y. Angles and torques are clockwise from
// there, which is about +y.

#include "scenes/picture.hpp"

namespace spinlab::kit {

[[nodiscard]] inline Vector3 in_plane(double x, double z) { return {x, 0, z}; }
[[nodiscard]] inline Quaternion clockwise(double angle) { return turn_by(angle * Vector3::UnitY()); }

/// A round form whose axis points at the viewer.
[[nodiscard]] Shape roller(Form form, const Vector3& centre, double radius, double width, Colour colour, double angle);
/// A wheel with this β: a ring if its mass lies near the rim.
[[nodiscard]] Form wheel_form(double beta);
/// An upright cylinder, as high as it is wide, that hangs from `hook`.
[[nodiscard]] Shape hanging_weight(const Vector3& hook, double side, Colour colour);
/// A foot, a post behind a wheel of this radius, and its axle.
[[nodiscard]] std::vector<Shape> stand(const Vector3& hub, double radius, double behind);

/// The corners of a turned form: a sphere of radius 1/2 from its lowest point up to this angle from there.
[[nodiscard]] std::vector<Vector2> sphere_up_to(double angle);
/// A cylinder between two points.
[[nodiscard]] Shape strut(const Vector3& from, const Vector3& to, double thickness, Colour colour);
/// A level circle.
[[nodiscard]] Line hoop(const Vector3& centre, double radius, Colour colour, double width);

/// A wedge on a base, under a slope of this length and width that goes down toward +x.
[[nodiscard]] std::vector<Shape> ramp(const Vector3& middle, double angle, const Vector2& size);

[[nodiscard]] Arrow force_arrow(std::string symbol, const Vector3& at, const Vector3& force, Colour colour);
[[nodiscard]] Arrow torque_arc(std::string symbol, const Vector3& about, double torque, double radius, Colour colour);

struct PlanarMotion {
    Vector3 centre = Vector3::Zero();
    Vector3 velocity = Vector3::Zero();
    Vector3 acceleration = Vector3::Zero();
    double spin = 0;
    double angular_acceleration = 0;
};
[[nodiscard]] RigidBody planar_body(Word name, Colour colour, double mass, double inertia, const PlanarMotion& motion,
                                    std::vector<Arrow> loads);
[[nodiscard]] Shape showing(std::size_t body, Shape shape);

/// An arc between two directions, with the angle's value. They need not lie in the x-z plane.
void mark_angle(Picture& picture, const std::string& symbol, const Vector3& at, const Vector3& from, const Vector3& to,
                double radius);
/// The same, with a dashed line in the direction `from`, where nothing else shows that.
void mark_angle_from_line(Picture& picture, const std::string& symbol, const Vector3& at, const Vector3& from,
                          const Vector3& to, double radius);

}  // namespace spinlab::kit
