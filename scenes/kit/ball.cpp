#include "scenes/kit/ball.hpp"

namespace spinlab::kit {

Ball::Ball(const Settings& settings)
    : radius(settings["radius"]),
      mass(settings["mass"]),
      beta(settings["beta"]),
      inertia(mass * square(radius) / beta),
      g(settings["g"]),
      mu(settings["mu"]),
      mu_s(settings["mu_s"]) {}

Structure Ball::structure(const Vector3& position, const Vector3& velocity, const Vector3& spin, double speed) const {
    speed = typical({speed, velocity.norm(), radius * spin.head<2>().norm(), std::sqrt(g * radius)});
    const double rate = speed / radius;
    return {
        .positions = {{position.x(), radius}, {position.y(), radius}, {position.z(), radius}},
        .velocities = {{velocity.x(), speed},
                       {velocity.y(), speed},
                       {velocity.z(), speed},
                       {spin.x(), rate},
                       {spin.y(), rate},
                       {spin.z(), rate}},
        .length = radius,
        .constraints = {{.part = "ball", .row = normal, .one_sided = true}},
        .frictions = {{.part = "ball",
                       .row = slip_x,
                       .planar = true,
                       .load_row = normal,
                       .kinetic = mu,
                       .holding = mu_s,
                       .on_slip = "slip",
                       .on_hold = "roll",
                       .holds_as = Regime::rolling}},
    };
}

// The touching point moves at v + ω × (−r z) = (vx − r ωy, vy + r ωx).
void Ball::evaluate(const State& state, Equations& equations) const {
    equations.mass.diagonal().head<6>() << mass, mass, mass, inertia, inertia, inertia;
    equations.position_rate.head<3>() = velocity(state);
    equations.gap[normal] = state.q[gap];
    equations.rows(normal, vz) = 1;
    equations.rows(slip_x, vx) = 1;
    equations.rows(slip_x, wy) = -radius;
    equations.rows(slip_y, vy) = 1;
    equations.rows(slip_y, wx) = radius;
    equations.rows(roll_x, wx) = radius;
    equations.rows(roll_y, wy) = radius;
}

BallRun::BallRun(const Settings& settings, std::shared_ptr<const Model> model, Vector3 weight,
                 const std::stop_token& stop)
    : ModelRun(settings, {std::move(model)}, stop),
      ball_(settings),
      weight_(std::move(weight)),
      attitude_(motion(), Ball::wx) {}

std::vector<Column> BallRun::columns() {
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

Energy BallRun::energy(const State& state) const {
    return {ball_.mass * Ball::velocity(state).squaredNorm() / 2, ball_.inertia * Ball::spin(state).squaredNorm() / 2,
            -weight_.dot(state.q.head<3>()), state.heat, state.work};
}

std::optional<double> BallRun::roll_time() const {
    const Stretch last = stretches(motion(), "ball").back();
    return last.regime == Regime::rolling ? std::optional(last.start) : std::nullopt;
}

Reading BallRun::read(double t) const {
    const Snapshot now = motion().at(t);
    std::vector<Cell> cells;
    cells.reserve(scene().columns.size() + 6);
    append(cells, ball_.centre(now));
    append(cells, Ball::velocity(now));
    append(cells, Ball::spin(now));
    append(cells, attitude_.at(t));
    cells.insert(cells.end(), {Ball::slip(now).norm(), Ball::friction(now).norm(), now.force[Ball::normal],
                               cell(motion().regime("ball", now.mode)), Ball::velocity(now).head<2>().norm(),
                               ball_.radius * Ball::spin(now).head<2>().norm()});
    return {std::move(cells), energy(now)};
}

Picture BallRun::ball_picture(const Snapshot& now) const {
    const Vector3 centre = ball_.centre(now);
    const Vector3 contact = now.q.head<3>();
    const Vector3 friction = Ball::friction(now);
    // Past the limit of the attitude the ball is a blur anyway.
    const Quaternion attitude = attitude_.at(now.t).value_or(turn_by(Ball::spin(now) * now.t));
    const Shape shape{Form::ball, centre, Vector3::Constant(2 * ball_.radius), Colour::amber, attitude, true, false,
                      {},         0};
    RigidBody body{i18n("ball"),
                   Colour::amber,
                   ball_.mass,
                   ball_.inertia * Eigen::Matrix3d::Identity(),
                   centre,
                   Ball::velocity(now),
                   now.acceleration.segment<3>(Ball::vx),
                   Ball::spin(now),
                   now.acceleration.segment<3>(Ball::wx),
                   {{Quantity::force, "mg", centre, weight_, Colour::green},
                    {Quantity::force, "N", contact, now.force[Ball::normal] * Vector3::UnitZ(), Colour::purple},
                    {Quantity::force, "f", contact, friction, Colour::black},
                    {Quantity::torque, "τ_c", centre,
                     ball_.radius * Vector3(now.force[Ball::roll_x], now.force[Ball::roll_y], 0), Colour::orange}}};
    body.name = "ball";
    std::vector<Arrow> free_body = body.loads;
    free_body.insert(free_body.end() - 1,
                     {Quantity::torque, "τ", centre, (contact - centre).cross(friction), Colour::red});
    return {
        .shapes = {shape},
        .arrows = {{Quantity::spin, "ω", centre, Ball::spin(now), Colour::black},
                   {Quantity::velocity, "u", contact, Ball::slip(now), Colour::blue}},
        .free_body = std::move(free_body),
        .gauges = {gauge(i18n("friction"), motion().structure.frictions.front(), now, 0)},
        .measurables = {{"x", centre.x(), contact, Vector3::UnitX()},
                        {"y", centre.y(), contact, Vector3::UnitY()},
                        {"z", centre.z(), contact, Vector3::UnitZ()}},
        .focus = shape,
        .bodies = {body},
    };
}

}  // namespace spinlab::kit
