#include "scenes/kit/ball.hpp"

namespace spinlab::kit {

Ball::Ball(const Settings& settings)
    : radius(settings["radius"]),
      mass(settings["mass"]),
      beta(settings["beta"]),
      inertia(mass * square(radius) / beta),
      g(settings["g"]),
      mu(settings["mu"]),
      grip(rolling_friction("ball", settings)) {}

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
        .frictions = {grip},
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
      attitude_(motion(), Attitude::spin_from(Ball::wx)) {}

Energy BallRun::energy(const State& state) const {
    return {ball_.mass * Ball::velocity(state).squaredNorm() / 2, ball_.inertia * Ball::spin(state).squaredNorm() / 2,
            -weight_.dot(state.q.head<3>()), state.heat, state.work};
}

TouchingBody BallRun::touching(const Snapshot& now) const {
    return {.centre = ball_.centre(now),
            .velocity = Ball::velocity(now),
            .acceleration = now.acceleration.segment<3>(Ball::vx),
            .spin = Ball::spin(now),
            .angular_acceleration = now.acceleration.segment<3>(Ball::wx),
            .arm = {0, 0, -ball_.radius},
            .normal_force = now.force[Ball::normal],
            .friction = Ball::friction(now),
            .slip = Ball::slip(now),
            .resistance = ball_.radius * Vector3(now.force[Ball::roll_x], now.force[Ball::roll_y], 0),
            .regime = motion().regime("ball", now.mode)};
}

Reading BallRun::read(double t) const {
    const Snapshot now = motion().at(t);
    std::vector<Cell> cells;
    cells.reserve(scene().columns.size() + 6);
    append(cells, touching(now), attitude_.at(t));
    return {std::move(cells), energy(now)};
}

Picture BallRun::ball_picture(const Snapshot& now) const {
    const TouchingBody body = touching(now);
    Portrait portrait = ball_portrait(body, settings(), attitude_.at(now.t), now.t);
    portrait.weight = weight_;
    Picture picture{.gauges = {gauge(i18n("friction"), motion().structure.frictions.front(), now, 0)}};
    add_body(picture, body, portrait);
    return picture;
}

}  // namespace spinlab::kit
