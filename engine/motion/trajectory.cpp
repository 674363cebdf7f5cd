#include "engine/motion/trajectory.hpp"

#include <algorithm>

#include "engine/contacts/redundancy.hpp"
#include "engine/motion/dead_centre.hpp"

namespace spinlab {

template <typename Size>
BasicSnapshot<Size> snapshot_of(BasicDynamics<Size>& dynamics, const BasicMode<Size>& mode, double t,
                                const typename Size::Vector* acceleration) {
    BasicSnapshot<Size> now{dynamics.state(), {}, t, dynamics.rates(), mode.as_seen(dynamics.structure())};
    const auto held = dynamics.held_rows(now.mode);
    for (int row = 0; row < dynamics.row_count(); ++row) {
        if (held[row]) now.rate[row] = 0;
    }
    typename Size::ByRow bias = dynamics.equations().bias;
    for (int row = 0; acceleration && row < dynamics.row_count(); ++row)
        bias[row] = -dynamics.equations().along_row(row, *acceleration);
    if (!dynamics.solve(mode, dynamics.equations().force, bias)) {
        now.acceleration.setZero(now.u.size());
        now.force.setZero(now.rate.size());
        return now;
    }
    static_cast<BasicResponse<Size>&>(now) = dynamics.solution();
    if constexpr (!Size::is_fixed) now.force = least_forces(dynamics, mode);
    return now;
}

// The same state, mode and length give the same step again.
template <typename Size>
BasicDenseStep<typename Size::Packed> BasicTrajectory<Size>::dense_step(std::size_t index) const {
    using Packed = typename Size::Packed;
    if (auto kept = steps.polynomial(index)) return std::move(*kept);
    const Packed first = steps.first_state(index);
    // A run that ends at an event closes with a step in which no time passes.
    if (steps[index].start >= end) return BasicDenseStep<Packed>::constant(first);
    BasicDynamics<Size> dynamics(*model, structure);
    const Mode& mode = phases[steps[index].phase].mode;
    BasicDop853<Packed> stepper([&](const Packed& state, Packed& rate) { dynamics.derivative(mode, state, rate); },
                                Packed::Ones(first.size()));
    stepper.restart(first);
    std::ignore = stepper.attempt(steps[index].length);
    BasicDenseStep<Packed> dense;
    stepper.accept(dense);
    return dense;
}

template <typename Size>
BasicState<Size> BasicTrajectory<Size>::state_at(double t) const {
    BasicState<Size> state;
    read_state(t, state);
    return state;
}

template <typename Size>
void BasicTrajectory<Size>::read_state(double t, BasicState<Size>& state) const {
    t = std::clamp(t, start, end);
    const std::size_t index = steps.index_at(t);
    const double offset = std::min(t - steps[index].start, steps[index].length);
    state.q.resize(last_state.q.size());
    state.u.resize(last_state.u.size());
    if (!steps.read_state(index, offset, state)) state.unpack(dense_step(index).at(offset));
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
    t = std::clamp(t, start, end);
    if constexpr (!Size::is_fixed) {
        if (const std::size_t index = steps.index_at(t); std::ranges::binary_search(bridges, index)) {
            BasicState<Size> rate = last_state;
            rate.unpack(rate_on_bridge(dense_step(index), t - steps[index].start));
            return snapshot_of(dynamics, mode_at(t), t, &rate.u);
        }
    }
    return snapshot_of(dynamics, mode_at(t), t);
}

template Snapshot snapshot_of(Dynamics&, const Mode&, double, const Vector*);
template BasicSnapshot<Large> snapshot_of(BasicDynamics<Large>&, const BasicMode<Large>&, double,
                                          const Eigen::VectorXd*);
template struct BasicTrajectory<Small>;
template struct BasicTrajectory<Large>;

}  // namespace spinlab
