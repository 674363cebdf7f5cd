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

/// Unless the braking is isotropic, a weak push has several steady directions, and may jump from one to another.
bool has_lined_up(const Vector2& slip, const SlipBalance& balance, double size, double age) {
    const Vector2 direction = slip.normalized();
    const double braking = direction.dot(balance.braking * direction);
    const bool stiff = slip.norm() < tolerance::well_conditioned * braking * age && balance.push.norm() > braking / 2;
    if (!stiff && !balance.is_isotropic()) return false;
    const double leeway = (stiff ? tolerance::slight / 4 : tolerance::noise) * size;
    const std::optional<Vector2> steady = balance.steady_direction();
    return steady && slip.dot(*steady) > 0 && std::abs(cross(slip, *steady)) < leeway;
}

}  // namespace

void steer_at_start(Dynamics& dynamics, Mode& mode) {
    for (int i = 0; i < max_frictions; ++i) {
        if (!slips_in_plane(dynamics, mode, i, Steering::fixed)) continue;
        const SlipBalance balance = dynamics.slip_balance(i, dynamics.equations().bias);
        const Vector2 direction = mode.frictions[i].direction;
        if (std::abs(cross(balance.change(direction), direction)) >
            tolerance::cancelled * (balance.braking.norm() + balance.push.norm())) {
            mode.frictions[i].steering = Steering::slip;
        }
    }
}

SteeringAdvice steer_before_step(Dynamics& dynamics, Mode& mode, double age) {
    SteeringAdvice advice;
    for (int i = 0; i < max_frictions; ++i) {
        if (!slips_in_plane(dynamics, mode, i, Steering::slip) || !dynamics.solve(mode)) continue;
        const Vector2 slip = along(dynamics.structure().frictions[i], dynamics.rates());
        const SlipBalance balance = dynamics.slip_balance(i, dynamics.equations().bias);
        const double speed = slip.norm();
        const double size = dynamics.slip_size(i);
        const bool nearly_stopped = speed < tolerance::accuracy * size;
        // With no kinetic friction, nothing could take a sideways slip out.
        const double leeway = dynamics.structure().frictions[i].kinetic > 0 ? tolerance::slight : tolerance::noise;
        const auto arriving = nearly_stopped && speed > 0 ? balance.arriving_share(slip) : std::nullopt;
        // Near a jam, the impulse that takes out even a tiny sideways slip is large, and may add energy.
        const bool may_follow_push = nearly_stopped || (!dynamics.jams() && has_lined_up(slip, balance, size, age));
        if (arriving) {
            mode.frictions[i] = {Grip::slipping, Steering::arriving, *arriving};
            advice.changed = true;
        } else if (may_follow_push && hand_to_push(dynamics, mode, i, leeway * size)) {
            advice.changed = true;
        } else if (const double decay = -balance.change(slip / speed).dot(slip / speed); decay > 0) {
            advice.longest_step = std::min(advice.longest_step, 0.9 * speed / decay);
        }
    }
    return advice;
}

bool realign(Dynamics& dynamics, const Mode& mode, int friction, double straying_time) {
    if (!slips_in_plane(dynamics, mode, friction, Steering::push) || !dynamics.solve(mode)) return false;
    const double speed = along(dynamics.structure().frictions[friction], dynamics.rates()).norm();
    const Vector2 side = left_of(dynamics.solution().direction[friction]);
    const double braking = side.dot(dynamics.slip_balance(friction, dynamics.equations().bias).braking * side);
    if (!(speed < braking * straying_time)) return false;
    dynamics.stop_sideways_slip(friction);
    return true;
}

}  // namespace spinlab
