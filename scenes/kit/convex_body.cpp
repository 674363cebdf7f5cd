#include "scenes/kit/convex_body.hpp"

namespace spinlab::kit {

ConvexBody::ConvexBody(const Settings& settings, Vector3 principal_moments)
    : mass(settings["mass"]), g(settings["g"]), moments(std::move(principal_moments)) {}

void ConvexBody::set_down(const Settings& settings, const Start& start) {
    const Quaternion back = start.attitude.conjugate();
    const Vector3 reach = start.attitude * arm(back * Vector3::UnitZ(), Vector3::Zero()).value;
    const Vector3 rolling = reach.cross(start.spin);
    // A body that is merely placed must not sink either.
    const Vector3 velocity = start.rolls ? rolling : Vector3(0, 0, rolling.z());
    const Vector3 own_spin = back * start.spin;
    const double rate = typical({start.spin.norm(), std::sqrt(g / start.length)});
    layout_ = {.positions = attitude_coordinates(start.attitude),
               .length = start.length,
               .constraints =
                   {{.part = "body", .row = normal, .one_sided = true, .on_land = start.landing, .on_leave = "hop"}},
               .frictions = {rolling_friction("body", settings)},
               .has_turning_rows = true};
    for (const double place : {0.0, 0.0, -reach.z()}) layout_.positions.push_back({place, start.length});
    for (const double speed : velocity) layout_.velocities.push_back({speed, rate * start.length});
    for (const double turning : own_spin) layout_.velocities.push_back({turning, rate});
    if (!start.last_event.empty()) layout_.terminal_events = {{"body", start.last_event}};
}

// With ρ the arm and e one of the room's axes, the touching point moves along e at e·v + (ρ × e)·ω. The body sees e
// change at e × ω, so that rate has the bias e·(ω × (ω × ρ + ρ')).
[[gnu::flatten]] void ConvexBody::evaluate(const State& state, Equations& equations) const {
    const Eigen::Matrix3d room = attitude_of(state).toRotationMatrix().transpose();
    const Vector3 turning = state.u.segment<3>(wx);
    const Vector3 vertical = room.col(2);
    const auto [reach, reach_rate] = arm(vertical, vertical.cross(turning));
    const Vector3 bias = turning.cross(turning.cross(reach) + reach_rate);
    equations.mass.diagonal().head<6>() << mass, mass, mass, moments;
    equations.force[vz] = -mass * g;
    equations.force.segment<3>(wx) = moments.cwiseProduct(turning).cross(turning);
    equations.position_rate.head<4>() = attitude_rate(state, turning);
    equations.position_rate.segment<3>(x) = state.u.head<3>();
    equations.gap[normal] = state.q[z] + vertical.dot(reach);
    equations.terminal_gap[0] = room_left(vertical);
    for (const auto& [row, along] : {std::pair{normal, vz}, {slip_x, vx}, {slip_y, vy}}) {
        equations.rows(row, along) = 1;
        equations.rows.block<1, 3>(row, wx) = reach.cross(room.col(along));
        equations.bias[row] = bias.dot(room.col(along));
    }
}

Vector3 ConvexBody::contact(const State& state) const {
    return state.q.segment<3>(x) + attitude_of(state) * arm(up(state), Vector3::Zero()).value;
}

Energy ConvexBody::energy(const State& state) const {
    return {mass * state.u.head<3>().squaredNorm() / 2, moments.dot(state.u.segment<3>(wx).cwiseAbs2()) / 2,
            mass * g * state.q[z], state.heat, state.work};
}

ConvexRun::ConvexRun(const Settings& settings, std::shared_ptr<const ConvexBody> body, const std::stop_token& stop,
                     double skew)
    : ModelRun(settings, {std::move(body)}, stop), unskew_(turn_by(-skew * Vector3::UnitZ())) {}

std::vector<Column> ConvexRun::columns() {
    return joined({touching_columns(), vector_columns("axis_", "", i18n("axis along %1"))});
}

std::vector<EventKind> ConvexRun::event_kinds(Word landing) {
    return {slip_event(),
            roll_event(),
            {{"hop", i18n("hops")}, i18n("The body leaves the floor.")},
            {std::move(landing), i18n("It comes down after a hop, and does not bounce.")}};
}

TouchingBody ConvexRun::touching(const Snapshot& now) const {
    using enum ConvexBody::Row;
    const Vector3 centre = now.q.segment<3>(ConvexBody::x);
    return {.centre = centre,
            .velocity = now.u.head<3>(),
            .acceleration = now.acceleration.head<3>(),
            .spin = ConvexBody::spin(now),
            .angular_acceleration = attitude_of(now) * now.acceleration.segment<3>(ConvexBody::wx),
            .arm = body().contact(now) - centre,
            .normal_force = now.force[normal],
            .friction = {now.force[slip_x], now.force[slip_y], 0},
            .slip = {now.rate[slip_x], now.rate[slip_y], 0},
            .regime = motion().regime("body", now.mode)};
}

Reading ConvexRun::read(double t) const {
    const Snapshot now = motion().at(t);
    std::vector<Cell> cells;
    append(cells, touching(now), attitude(now));
    append(cells, ConvexBody::axis(now));
    return {std::move(cells), body().energy(now)};
}

Picture ConvexRun::body_picture(const Snapshot& now, Word name, std::vector<Shape> shapes) const {
    const TouchingBody state = touching(now);
    for (Shape& shape : shapes) {
        shape.centre = state.centre + attitude(now) * shape.centre;
        shape.attitude = attitude(now) * shape.attitude;
        shape.body = 0;
    }
    const Eigen::Matrix3d axes = attitude_of(now).toRotationMatrix();
    Picture picture{.gauges = {gauge(i18n("friction"), motion().structure.frictions.front(), now, 0)},
                    .pivots = {{Vector3::Zero(), i18n("the floor at the start")}}};
    add_body(picture, state,
             {std::move(name), shapes.front(), body().mass, axes * body().moments.asDiagonal() * axes.transpose(),
              -body().mass * body().g * Vector3::UnitZ()});
    picture.shapes.insert(picture.shapes.end(), shapes.begin() + 1, shapes.end());
    return picture;
}

std::vector<TrackPoint> ConvexRun::floor_track() const {
    return track(motion(), "body", [&](const State& state, double) { return body().contact(state); });
}

bool ConvexRun::only_rolls() const { return roll_time() == 0.0; }

Prediction ConvexRun::energy_kept() const {
    const Energy first = body().energy(motion().state_at(0));
    const Energy last = body().energy(motion().state_at(end()));
    const double moving = first.kinetic + first.rotational;
    return {i18n("Energy at the end"),
            "E = [K_0] + [m] * [g] * [z_0]",
            {{"K_0", moving}, {"m", body().mass}, {"g", body().g}, {"z_0", motion().state_at(0).q[ConvexBody::z]}},
            "J",
            moving + first.potential,
            last.kinetic + last.rotational + last.potential,
            first_failed({{!only_rolls(), i18n("It slips or hops, which makes heat.")}})};
}

std::optional<Refusal> refusal_of_moments(const Settings& settings, const std::array<std::string_view, 3>& names) {
    for (std::size_t i = 0; i < 3; ++i) {
        const std::string_view second = names.at((i + 1) % 3);
        const std::string_view third = names.at((i + 2) % 3);
        const double others = settings[second] + settings[third];
        if (settings[names.at(i)] <= others * (1 + 1e-12)) continue;
        return Refusal{names.at(i),
                       i18n("no body has these moments: %1 (%2) is more than %3 + %4 (%5)",
                            {names.at(i), brief(settings[names.at(i)], 15), second, third, brief(others, 15)})};
    }
    return std::nullopt;
}

}  // namespace spinlab::kit
