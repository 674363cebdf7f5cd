#include "scenes/kit/touching_body.hpp"

namespace spinlab::kit {

std::vector<Column> touching_columns() {
    return joined({{{"x", "m", i18n("position x")},
                    {"y", "m", i18n("position y")},
                    {"z", "m", i18n("height of the centre z")},
                    {"vx", "m/s", i18n("velocity v_x")},
                    {"vy", "m/s", i18n("velocity v_y")},
                    {"vz", "m/s", i18n("velocity v_z")}},
                   spin_columns(),
                   attitude_columns(),
                   {{"slip", "m/s", i18n("slip u")},
                    {"friction", "N", i18n("friction f")},
                    {"normal", "N", i18n("normal force N")},
                    regime_column("regime", i18n("contact"), {Regime::slipping, Regime::rolling, Regime::airborne}),
                    {"speed", "m/s", i18n("speed v")},
                    {"rim_speed", "m/s", i18n("level spin × r")}}});
}

void append(std::vector<Cell>& cells, const TouchingBody& body, const std::optional<Quaternion>& attitude) {
    append(cells, body.centre);
    append(cells, body.velocity);
    append(cells, body.spin);
    append(cells, attitude);
    cells.insert(cells.end(),
                 {body.slip.norm(), body.friction.norm(), body.normal_force, cell(body.regime),
                  body.velocity.cross(body.normal).norm(), body.spin.cross(body.arm).cross(body.normal).norm()});
}

void add_body(Picture& picture, const TouchingBody& body, const Portrait& portrait) {
    const Vector3 contact = body.contact();
    // What is only the error of the steps would be scaled up to an arrow.
    const Vector3 friction = body.friction.norm() > 1e-11 * body.normal_force ? body.friction : Vector3::Zero();
    RigidBody rigid{portrait.name.label,
                    portrait.shape.colour,
                    portrait.mass,
                    portrait.inertia,
                    body.centre,
                    body.velocity,
                    body.acceleration,
                    body.spin,
                    body.angular_acceleration,
                    {{Quantity::force, "mg", body.centre, portrait.weight, load_colour::weight},
                     {Quantity::force, "N", contact, body.normal_force * body.normal, load_colour::normal},
                     {Quantity::force, "f", contact, friction, load_colour::friction},
                     {Quantity::torque, "τ_c", body.centre, body.resistance, load_colour::friction}}};
    rigid.name = portrait.name.name;
    picture.arrows.insert(picture.arrows.end(), {{Quantity::spin, "ω", body.centre, body.spin, Colour::black},
                                                 {Quantity::velocity, "u", contact, body.slip, Colour::blue}});
    Shape& shape = picture.shapes.emplace_back(portrait.shape);
    shape.body = picture.bodies.size();
    picture.bodies.push_back(std::move(rigid));
    if (picture.focus) return;
    picture.focus = shape;
    picture.measurables = {{"x", body.centre.x(), contact, Vector3::UnitX()},
                           {"y", body.centre.y(), contact, Vector3::UnitY()},
                           {"z", body.centre.z(), contact, Vector3::UnitZ()}};
}

Portrait ball_portrait(const TouchingBody& body, const Settings& settings, const std::optional<Quaternion>& attitude,
                       double t) {
    const double mass = settings["mass"];
    const double radius = settings["radius"];
    return {{"ball", i18n("ball")},
            {Form::ball, body.centre, Vector3::Constant(2 * radius), Colour::amber,
             attitude.value_or(turn_by(body.spin * t))},
            mass,
            mass * square(radius) / settings["beta"] * Eigen::Matrix3d::Identity(),
            -mass * settings["g"] * Vector3::UnitZ()};
}

Friction rolling_friction(std::string_view part, const Settings& settings) {
    return {.part = part,
            .row = 1,
            .planar = true,
            .load_row = 0,
            .kinetic = settings["mu"],
            .holding = settings["mu_s"],
            .on_slip = "slip",
            .on_hold = "roll",
            .holds_as = Regime::rolling};
}

}  // namespace spinlab::kit
