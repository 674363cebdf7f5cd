#include "engine/contacts/planar_slip.hpp"

#include "engine/model/tolerances.hpp"

namespace spinlab {
namespace {

bool slips_in_plane(const Dynamics& dynamics, const Mode& mode, int friction, Steering steering) {
    return mode.frictions[friction].grip == Grip::slipping && mode.frictions[friction].steering == steering &&
           dynamics.structure().frictions[friction].planar;
}

/// Steers a slip by its push, unless it would then stray further than `leeway`: two frictions that both follow their
/// pushes may agree on other directions than those they have now. The last solve must be of this mode.
bool hand_to_push(Dynamics& dynamics, Mode& mode, int friction, double leeway) {
    Mode pushed = mode;
    for (int i = 0; i < max_frictions; ++i) {
        if (mode.frictions[i].grip == Grip::slipping) pushed.frictions[i].direction = dynamics.solution().direction[i];
    }
    pushed.frictions[friction].steering = Steering::push;
    if (!dynamics.solve(pushed)) return false;
    const Vector2 slip = along(dynamics.structure().frictions[friction], dynamics.rates());
    if ((slip - slip.norm() * dynamics.solution().direction[friction]).norm() > leeway) return false;
    dynamics.stop_sideways_slip(friction);
    mode = pushed;
    return true;
}

}  // namespace

void steer_at_start(Dynamics& dynamics, Mode& mode) {
    for (int i = 0; i < max_frictions; ++i) {
        if (!slips_in_plane(dynamics, mode, i, Steering::fixed)) continue;
        const auto [push, braking] = dynamics.slip_balance(i, dynamics.equations().bias);
        if (std::abs(cross(push, mode.frictions[i].direction)) > tolerance::straight * (braking + push.norm())) {
            mode.frictions[i].steering = Steering::slip;
        }
    }
}

SteeringAdvice steer_before_step(Dynamics& dynamics, Mode& mode, double age) {
    SteeringAdvice advice;
    for (int i = 0; i < max_frictions; ++i) {
        if (!slips_in_plane(dynamics, mode, i, Steering::slip) || !dynamics.solve(mode)) continue;
        const Vector2 slip = along(dynamics.structure().frictions[i], dynamics.rates());
        const auto [push, braking] = dynamics.slip_balance(i, dynamics.equations().bias);
        const double speed = slip.norm();
        const double size = dynamics.slip_size(i);
        const bool nearly_stopped = speed < tolerance::nearly_stopped * size;
        const bool stiff = speed < tolerance::stiff * braking * age && push.norm() > braking / 2;
        const double leeway = (stiff ? tolerance::misaligned / 4 : tolerance::aligned) * size;
        const bool lined_up = slip.dot(push) > 0 && std::abs(cross(slip, push)) < leeway * push.norm();

        if (nearly_stopped && braking > push.norm() && speed > 0) {
            const double time_left = (braking * speed + push.dot(slip)) / (braking * braking - push.squaredNorm());
            mode.frictions[i] = {Grip::slipping, Steering::arriving, (slip / time_left + push) / braking};
            advice.changed = true;
        } else if ((nearly_stopped || lined_up) && hand_to_push(dynamics, mode, i, tolerance::misaligned * size)) {
            advice.changed = true;
        } else if (const double decay = braking - push.dot(slip) / speed; decay > 0) {
            advice.longest_step = std::min(advice.longest_step, 0.9 * speed / decay);
        }
    }
    return advice;
}

bool realign(Dynamics& dynamics, const Mode& mode, int friction, double straying_time) {
    if (!slips_in_plane(dynamics, mode, friction, Steering::push) || !dynamics.solve(mode)) return false;
    const double speed = along(dynamics.structure().frictions[friction], dynamics.rates()).norm();
    if (!(speed < dynamics.slip_balance(friction, dynamics.equations().bias).braking * straying_time)) return false;
    dynamics.stop_sideways_slip(friction);
    return true;
}

}  // namespace spinlab
