#include "scenes/toys/billiards_model.hpp"

namespace spinlab {
using namespace kit;

Billiards::Billiards(const Settings& settings)
    : radius(settings["radius"]),
      mass(settings["mass"]),
      inertia(mass * square(radius) / settings["beta"]),
      weight(mass * settings["g"]) {
    const Vector2 object(settings["distance"], 2 * radius * sin_degrees(settings["cut"]));
    const Vector2 launch = settings["v0"] * Vector2(cos_degrees(settings["aim"]), sin_degrees(settings["aim"]));
    const Vector2 spin = left_of(launch) * settings["beta"] * settings["tip"] / radius;
    const double speed = typical({launch.norm(), radius * spin.norm(), std::sqrt(settings["g"] * radius)});
    layout = {.positions = {{0, radius},
                            {0, radius},
                            {object.x(), radius},
                            {object.y(), radius},
                            {std::max(object.norm() - 2 * radius, 0.0), radius},
                            {arctangent(object.y(), object.x()), 0.1}},
              .length = radius,
              .constraints = {{"cue", between, true, settings["restitution"], "hit", "hit"}},
              .has_turning_rows = true};
    for (int ball = 0; const std::string_view name : names) {
        const double share = ball == 0 ? 1 : 0;
        layout.velocities.insert(layout.velocities.end(), {{share * launch.x(), speed},
                                                           {share * launch.y(), speed},
                                                           {share * spin.x(), speed / radius},
                                                           {share * spin.y(), speed / radius}});
        layout.frictions.push_back({name, per_ball * ball++ + slip, true, std::nullopt, settings["mu"] * weight,
                                    settings["mu_s"] * weight, "slip", "roll", Regime::rolling});
    }
    const double resistance = settings["rolling_resistance"] * weight;
    if (resistance == 0) return;
    for (int ball = 0; const std::string_view name : names)
        layout.frictions.push_back({name, per_ball * ball++ + roll, true, std::nullopt, resistance, resistance});
    layout.on_rest = {"cue", "stop"};
}

void Billiards::evaluate(const State& state, Equations& equations) const {
    const Vector2 apart = direction_at(state.q[bearing]);
    const Vector2 parting = velocity(state, 1) - velocity(state, 0);
    const double swing = cross(apart, parting) / (2 * radius + state.q[gap]);
    for (Eigen::Index ball = 0; ball < 2; ++ball) {
        const Eigen::Index first = per_ball * ball;
        equations.mass.diagonal().segment<per_ball>(first) << mass, mass, inertia, inertia;
        equations.position_rate.segment<2>(2 * ball) = velocity(state, ball);
        // The touching point moves at (vx − r ωy, vy + r ωx).
        equations.rows.block<per_ball, per_ball>(first, first) << 1, 0, 0, -radius, 0, 1, radius, 0, 0, 0, radius, 0, 0,
            0, 0, radius;
        equations.rows.block<1, 2>(between, first) = ball == 0 ? Vector2(-apart) : apart;
    }
    equations.position_rate.segment<2>(gap) << apart.dot(parting), swing;
    equations.gap[between] = state.q[gap];
    equations.bias[between] = swing * cross(apart, parting);
}

}  // namespace spinlab
