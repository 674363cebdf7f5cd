#include "scenes/toys/stool_model.hpp"

namespace spinlab {
using namespace kit;

WheelOnStool::WheelOnStool(const Settings& settings)
    : stool_inertia(settings["stool_inertia"]),
      mass(settings["wheel_mass"]),
      arm(settings["arm"]),
      axial(mass * square(settings["wheel_radius"]) / settings["wheel_beta"]),
      across(axial / 2),
      spin(settings["spin"]),
      first_tilt(radians(settings["tilt_from"])),
      swing(radians(settings["tilt_to"] - settings["tilt_from"])) {}

Structure WheelOnStool::structure() const {
    const double rate = typical({spin, 1});
    return {.positions = {{0, 1}, {first_tilt, 1}, {0, 1}, {0, 1}},
            .velocities = {{0, rate * axial / (stool_inertia + mass * square(arm) + axial)}, {0, 1}, {spin, rate}},
            .constraints = {{.part = "hands", .row = hands}},
            .switching_times = {swing_start, swing_end}};
}

// With Ω, θ' and φ' the velocities, the wheel spins about its axle at s = φ' + Ω cos θ, and the energy is
//
//     (I_s + m a² + I_t sin²θ) Ω²/2 + I_t θ'²/2 + I_a s²/2.
//
// The forces are what Lagrange's equations leave beside the accelerations.
void WheelOnStool::evaluate(const State& state, Equations& equations) const {
    const Vector2 leaning = direction_at(state.q[tilt]);
    const double cosine = leaning.x();
    const double sine = leaning.y();
    const double turning = state.u[stool];
    const double tilting = state.u[tilt];
    const double own_momentum = axial * (state.u[wheel] + turning * cosine);
    equations.mass(stool, stool) = stool_inertia + mass * square(arm) + across * square(sine) + axial * square(cosine);
    equations.mass(stool, wheel) = equations.mass(wheel, stool) = axial * cosine;
    equations.mass(tilt, tilt) = across;
    equations.mass(wheel, wheel) = axial;
    equations.force[stool] = sine * tilting * (own_momentum + (axial - 2 * across) * turning * cosine);
    equations.force[tilt] = sine * turning * (across * turning * cosine - own_momentum);
    equations.force[wheel] = axial * sine * turning * tilting;
    equations.position_rate.head<4>() << state.u.head<3>(), 1;

    constexpr double pace = std::numbers::pi / (swing_end - swing_start);
    const double elapsed = std::clamp(state.q[clock], swing_start, swing_end) - swing_start;
    const bool swings = state.q[clock] > swing_start && state.q[clock] < swing_end;
    const Vector2 phase = direction_at(pace * elapsed);
    equations.rows(hands, tilt) = 1;
    equations.gap[hands] = state.q[tilt] - first_tilt - swing * (1 - phase.x()) / 2;
    equations.carried[hands] = swings ? -swing * pace * phase.y() / 2 : 0;
    equations.bias[hands] = swings ? -swing * square(pace) * phase.x() / 2 : 0;
}

}  // namespace spinlab
