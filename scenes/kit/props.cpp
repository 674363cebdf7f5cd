#include "scenes/kit/props.hpp"

#include <numbers>

#include "scenes/language/text.hpp"

namespace spinlab::kit {

Shape roller(Form form, const Vector3& centre, double radius, double width, Colour colour, double angle) {
    const Quaternion facing = turn_by(std::numbers::pi / 2 * Vector3::UnitX());
    return {form, centre, {2 * radius, 2 * radius, width}, colour, clockwise(angle) * facing};
}

Form wheel_form(double beta) { return beta < 1.3 ? Form::ring : Form::wheel; }

Shape hanging_weight(const Vector3& hook, double side, Colour colour) {
    return {Form::cylinder, hook - side / 2 * Vector3::UnitZ(), Vector3::Constant(side), colour};
}

std::vector<Shape> stand(const Vector3& hub, double radius, double behind) {
    const double post = std::max(0.16 * radius, hub.z() / 80);
    const double y = hub.y() + behind + post / 2;
    const double height = hub.z() + post;
    Shape axle = roller(Form::cylinder, hub, 0.06 * radius, 2 * behind + post, Colour::black, 0);
    axle.casts_shadow = false;
    return {{Form::box, {hub.x(), y, height / 2}, {post, post, height}, Colour::steel},
            {Form::box, {hub.x(), y + post, post / 4}, {5 * post, 4 * post, post / 2}, Colour::steel},
            axle};
}

std::vector<Shape> ramp(const Vector3& middle, double angle, const Vector2& size) {
    const double run = size.x() * std::cos(angle);
    const double rise = size.x() * std::abs(std::sin(angle));
    const double base = size.x() / 50;
    const Quaternion facing = turn_by((angle < 0 ? std::numbers::pi : 0) * Vector3::UnitZ());
    return {{Form::wedge, middle, {run, size.y(), rise}, Colour::wood, facing, false},
            {Form::box, middle - in_plane(0, (rise + base) / 2), {run, size.y(), base}, Colour::wood, facing, false}};
}

Arrow force_arrow(std::string symbol, const Vector3& at, const Vector3& force, Colour colour) {
    return {Quantity::force, std::move(symbol), at, force, colour};
}

Arrow torque_arc(std::string symbol, const Vector3& about, double torque, double radius, Colour colour) {
    return {Quantity::torque, std::move(symbol), about, torque * Vector3::UnitY(), colour, false, radius};
}

RigidBody planar_body(Word name, Colour colour, double mass, double inertia, const PlanarMotion& motion,
                      std::vector<Arrow> loads) {
    return {std::move(name.label),
            colour,
            mass,
            Vector3(0, inertia, 0).asDiagonal(),
            motion.centre,
            motion.velocity,
            motion.acceleration,
            motion.spin * Vector3::UnitY(),
            motion.angular_acceleration * Vector3::UnitY(),
            std::move(loads),
            Vector3::UnitX(),
            Eigen::Affine3d::Identity(),
            std::move(name.name)};
}

std::vector<Vector2> sphere_up_to(double angle) {
    const int pieces = static_cast<int>(std::ceil(angle / 0.13));
    std::vector<Vector2> corners;
    for (int i = 0; i <= pieces; ++i) corners.emplace_back(direction_at(angle * i / pieces - std::numbers::pi / 2) / 2);
    return corners;
}

Shape strut(const Vector3& from, const Vector3& to, double thickness, Colour colour) {
    const Vector3 way = to - from;
    const Vector3 axis = Vector3::UnitZ().cross(way).normalized();
    return {Form::cylinder,
            (from + to) / 2,
            {thickness, thickness, way.norm()},
            colour,
            turn_by(axis * std::atan2(way.head<2>().norm(), way.z()))};
}

Line hoop(const Vector3& centre, double radius, Colour colour, double width) {
    constexpr int pieces = 48;
    Line line{.colour = colour, .width = width};
    for (int i = 0; i <= pieces; ++i) {
        const Vector2 out = radius * direction_at(2 * std::numbers::pi * i / pieces);
        line.points.emplace_back(centre + Vector3(out.x(), out.y(), 0));
    }
    return line;
}

Shape showing(std::size_t body, Shape shape) {
    shape.body = body;
    return shape;
}

void mark_angle(Picture& picture, const std::string& symbol, const Vector3& at, const Vector3& from, const Vector3& to,
                double radius) {
    const Vector3 axis = from.cross(to);
    const double angle = std::atan2(axis.norm(), from.dot(to));
    if (!(axis.norm() > 1e-3 * from.norm() * to.norm())) return;
    constexpr int pieces = 16;
    Line& arc = picture.lines.emplace_back(Line{.width = 0.3});
    for (int i = 0; i <= pieces; ++i)
        arc.points.emplace_back(at + turn_by(axis.normalized() * angle * i / pieces) * from.normalized() * radius);
    const Vector3 middle = arc.points[pieces / 2];
    const std::string value = with_unit(brief(angle * 180 / std::numbers::pi, 3), "°");
    picture.labels.push_back({middle, symbol + " = " + value, Colour::black, middle - at});
}

void mark_angle_from_line(Picture& picture, const std::string& symbol, const Vector3& at, const Vector3& from,
                          const Vector3& to, double radius) {
    const std::size_t before = picture.lines.size();
    mark_angle(picture, symbol, at, from, to, radius);
    if (picture.lines.size() > before)
        picture.lines.push_back({{at, at + 1.4 * radius * from.normalized()}, Colour::grey, true, 0.3});
}

}  // namespace spinlab::kit
