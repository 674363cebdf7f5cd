#include "scenes/toys/bowl_model.hpp"

#include "engine/dynamics/rolling.hpp"

namespace spinlab {
using namespace kit;

BallInBowl::BallInBowl(const Settings& settings)
    : vessel(static_cast<Vessel>(settings["shape"])),
      size(settings["size"]),
      radius(settings["radius"]),
      mass(settings["mass"]),
      inertia(mass * square(radius) / settings["beta"]),
      g(settings["g"]),
      rise(vessel == Vessel::tube ? Vector2(0, 1)
                                  : Vector2(cos_degrees(settings["slope"]), sin_degrees(settings["slope"]))) {
    const double x0 = settings["x0"];
    const double free = size - radius;
    State start;
    start.q.head<3>() = Vector3(free, 0, 0);
    if (vessel == Vessel::bowl) start.q.head<3>() = Vector3(x0, 0, size - std::sqrt((free - x0) * (free + x0)));
    if (vessel == Vessel::cone) start.q.head<3>() = Vector3(x0, 0, (radius + x0 * rise.y()) / rise.x());
    start.q.segment<3>(carried) = Vector3::UnitY();
    const Wall first = wall(start);
    const Vector3 launch = settings["v0y"] * first.first + settings["v0_down"] * first.second;
    const double length = vessel == Vessel::cone ? std::max(x0, radius) : size;
    const double speed = typical({launch.norm(), std::sqrt(g * length)});
    layout = {
        .length = length,
        .constraints = {{.part = "ball", .row = normal, .one_sided = true, .on_land = "land", .on_leave = "leave"}},
        .frictions = {rolling_friction("ball", settings)},
        .has_turning_rows = true};
    for (int j = 0; j < 6; ++j) layout.positions.push_back({start.q[j], j < carried ? length : 1});
    for (const double each : launch) layout.velocities.push_back({each, speed});
    for (const double each : rolling_spin(first.normal, launch, radius))
        layout.velocities.push_back({each, speed / radius});
    if (vessel == Vessel::cone) layout.terminal_events = {{"ball", "bottom"}};
}

BallInBowl::Wall BallInBowl::wall(const State& state) const {
    const Vector3 moving = state.u.head<3>();
    // The wall curves round a point or round the axis. Where the ball is exactly there, any direction will do.
    Vector3 from_middle = state.q.head<3>() - size * Vector3::UnitZ();
    if (vessel != Vessel::bowl) from_middle.z() = 0;
    const double distance = from_middle.norm();
    const Vector3 out = distance > 0 ? Vector3(from_middle / distance) : Vector3::UnitX();
    Vector3 out_rate = distance > 0 ? Vector3((moving - out * out.dot(moving)) / distance) : Vector3::Zero();
    Wall wall{size - radius - distance, -out, -out_rate, {}, {}};
    if (vessel != Vessel::bowl) {
        out_rate.z() = 0;
        wall.normal = rise.x() * Vector3::UnitZ() - rise.y() * out;
        wall.normal_rate = -rise.y() * out_rate;
    }
    if (vessel == Vessel::cone) wall.gap = state.q.head<3>().dot(wall.normal) - radius;
    wall.second = wall.normal.cross(state.q.segment<3>(carried)).normalized();
    wall.first = wall.second.cross(wall.normal);
    return wall;
}

// Along a direction t of the wall, the touching point moves at t·v − r (n × t)·ω. Since t' = −(t·n') n, that rate has
// the bias −(t·n') (n·v) − r (n' × t)·ω.
[[gnu::flatten]] void BallInBowl::evaluate(const State& state, Equations& equations) const {
    const Wall here = wall(state);
    const Vector3 moving = state.u.head<3>();
    equations.mass.diagonal().head<6>() << mass, mass, mass, inertia, inertia, inertia;
    equations.force[velocity + 2] = -mass * g;
    equations.position_rate.head<6>() << moving, here.normal.cross(here.normal_rate).cross(state.q.segment<3>(carried));
    equations.gap[normal] = here.gap;
    equations.rows.block<1, 3>(normal, velocity) = here.normal;
    equations.bias[normal] = here.normal_rate.dot(moving);
    for (const auto& [row, way] : {std::pair{first_slip, here.first}, {second_slip, here.second}}) {
        equations.rows.block<1, 3>(row, velocity) = way;
        equations.rows.block<1, 3>(row, spin) = radius * way.cross(here.normal);
        equations.bias[row] = radius * way.cross(here.normal_rate).dot(state.u.segment<3>(spin)) -
                              way.dot(here.normal_rate) * here.normal.dot(moving);
    }
    // In the tip of a cone the ball would touch all round. It stops a hundredth of its radius from the axis.
    if (vessel == Vessel::cone) equations.terminal_gap[0] = (state.q[2] * rise.x() - radius) / rise.y() - radius / 100;
}

}  // namespace spinlab
