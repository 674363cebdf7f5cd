#include "engine/motion/trajectory.hpp"

#include <algorithm>

#include "engine/contacts/redundancy.hpp"

namespace spinlab {

template <typename Size>
BasicSnapshot<Size> snapshot_of(BasicDynamics<Size>& dynamics, const BasicMode<Size>& mode, double t) {
    BasicSnapshot<Size> now{dynamics.state(), {}, t, dynamics.rates(), mode};
    const auto held = dynamics.held_rows(mode);
    for (int row = 0; row < dynamics.row_count(); ++row) {
        if (held[row]) now.rate[row] = 0;
    }
    if (!dynamics.solve(mode)) {
        now.acceleration.setZero(now.u.size());
        now.force.setZero(now.rate.size());
        return now;
    }
    if constexpr (!Size::is_fixed) {
        // At the very instant at which the forces run out, only a little more slack than the guards' finds them.
        std::ignore = share_forces(dynamics, mode, 4 * dynamics.force_noise(dynamics.equations().force));
    }
    static_cast<BasicResponse<Size>&>(now) = dynamics.solution();
    return now;
}

// The same state, mode and length give the same step again.
template <typename Size>
BasicDenseStep<typename Size::Packed> BasicTrajectory<Size>::dense_step(std::size_t index) const {
    using Packed = typename Size::Packed;
    if (auto kept = steps.polynomial(index)) return *kept;
    const Packed first = steps.first_state(index);
    // A run that ends at an event closes with a step in which no time passes.
    if (steps[index].start >= end) return BasicDenseStep<Packed>::constant(first);
    BasicDynamics<Size> dynamics(*model, structure);
    const Mode& mode = phases[steps[index].phase].mode;
    BasicDop853<Packed> stepper([&](const Packed& state, Packed& rate) { dynamics.derivative(mode, state, rate); },
                                Packed::Ones(first.size()), 1);
    stepper.restart(first);
    std::ignore = stepper.attempt(steps[index].length);
    BasicDenseStep<Packed> dense;
    stepper.accept(dense);
    return dense;
}

template <typename Size>
BasicState<Size> BasicTrajectory<Size>::state_at(double t) const {
    t = std::clamp(t, start, end);
    const std::size_t index = steps.index_at(t);
    const double offset = std::min(t - steps[index].start, steps[index].length);
    const auto kept = offset == 0 ? steps.first_state(index) : steps.state_within(index, offset);
    BasicState<Size> state = last_state;
    state.unpack(kept ? *kept : dense_step(index).at(offset));
    return state;
}

template <typename Size>
auto BasicTrajectory<Size>::mode_at(double t) const -> const Mode& {
    return phases[steps[steps.index_at(t)].phase].mode;
}

template <typename Size>
Regime BasicTrajectory<Size>::regime(std::string_view contact, const Mode& mode) const {
    for (std::size_t i = 0; const Friction& friction : structure.frictions) {
        const Grip grip = mode.frictions[i++].grip;
        if (friction.part != contact || friction.holds_as == Regime::free) continue;
        return grip == Grip::holding ? friction.holds_as : grip == Grip::slipping ? Regime::slipping : Regime::airborne;
    }
    return Regime::free;
}

template <typename Size>
BasicSnapshot<Size> BasicTrajectory<Size>::at(double t) const {
    BasicDynamics<Size> dynamics(*model, structure);
    dynamics.move_to(state_at(t));
    return snapshot_of(dynamics, mode_at(t), std::clamp(t, start, end));
}

template Snapshot snapshot_of(Dynamics&, const Mode&, double);
template BasicSnapshot<Large> snapshot_of(BasicDynamics<Large>&, const BasicMode<Large>&, double);
template struct BasicTrajectory<Small>;
template struct BasicTrajectory<Large>;

}  // namespace spinlab
