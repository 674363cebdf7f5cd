#include "engine/dynamics/planar_slip.hpp"

#include "engine/dynamics/tolerances.hpp"

namespace spinlab {
namespace {

bool slips_in_plane(const Dynamics& dynamics, const Mode& mode, int friction, Steering steering) {
    return mode.frictions[friction].grip == Grip::slipping && mode.frictions[friction].steering == steering &&
           dynamics.structure().frictions[friction].planar;
}

}  // namespace

double slip_size(const Dynamics& dynamics, int friction) {
    const Friction& contact = dynamics.structure().frictions[friction];
    const double first = dynamics.rate_size(contact.row);
    return contact.planar ? std::max(first, dynamics.rate_size(contact.row + 1)) : first;
}

void steer_at_start(Dynamics& dynamics, Mode& mode) {
    for (int i = 0; i < max_frictions; ++i) {
        if (!slips_in_plane(dynamics, mode, i, Steering::fixed)) continue;
        const auto [push, braking] = dynamics.slip_balance(i, dynamics.equations().bias);
        if (std::abs(cross(push, mode.frictions[i].direction)) > tolerance::straight * (braking + push.norm())) {
            mode.frictions[i].steering = Steering::slip;
        }
    }
}

SteeringAdvice steer_before_step(Dynamics& dynamics, Mode& mode) {
    SteeringAdvice advice;
    for (int i = 0; i < max_frictions; ++i) {
        if (!slips_in_plane(dynamics, mode, i, Steering::slip) || !dynamics.solve(mode)) continue;
        const Vector2 slip = along(dynamics.structure().frictions[i], dynamics.rates());
        const auto [push, braking] = dynamics.slip_balance(i, dynamics.equations().bias);
        const double speed = slip.norm();
        const double size = slip_size(dynamics, i);
        const bool nearly_stopped = speed < tolerance::nearly_stopped * size;
        const bool lined_up =
            slip.dot(push) > 0 && std::abs(cross(slip, push)) < tolerance::aligned * size * push.norm();

        if (nearly_stopped && braking > push.norm() && speed > 0) {
            const double time_left = (braking * speed + push.dot(slip)) / (braking * braking - push.squaredNorm());
            mode.frictions[i] = {Grip::slipping, Steering::arriving, (slip / time_left + push) / braking};
            advice.changed = true;
        } else if (nearly_stopped || lined_up) {
            mode.frictions[i] = {Grip::slipping, Steering::push, dynamics.solution().direction[i]};
            advice.changed = true;
        } else if (const double decay = braking - push.dot(slip) / speed; decay > 0) {
            advice.longest_step = std::min(advice.longest_step, 0.9 * speed / decay);
        }
    }
    return advice;
}

}  // namespace spinlab
