#include "engine/dynamics/trajectory.hpp"

#include <algorithm>

#include "engine/dynamics/dynamics.hpp"

namespace spinlab {

// The same state, mode and length give the same step again, to the last bit.
DenseStep Trajectory::dense_step(std::size_t index) const {
    if (auto kept = steps.polynomial(index)) return *kept;
    // A run that ends at an event closes with a step in which no time passes.
    if (steps[index].start >= end) return DenseStep::constant(steps.first_state(index));
    Dynamics dynamics(*model, structure);
    const Mode& mode = phases[steps[index].phase].mode;
    Dop853 stepper([&](const PackedState& state, PackedState& rate) { dynamics.derivative(mode, state, rate); },
                   PackedState::Ones(), 1);
    stepper.restart(steps.first_state(index));
    std::ignore = stepper.attempt(steps[index].length);
    DenseStep dense;
    stepper.accept(dense);
    return dense;
}

State Trajectory::state_at(double t) const {
    t = std::clamp(t, 0.0, end);
    const std::size_t index = steps.index_at(t);
    const double offset = std::min(t - steps[index].start, steps[index].length);
    if (offset == 0) return State::unpack(steps.first_state(index));
    const auto kept = steps.state_within(index, offset);
    return State::unpack(kept ? *kept : dense_step(index).at(offset));
}

const Mode& Trajectory::mode_at(double t) const { return phases[steps[steps.index_at(t)].phase].mode; }

Regime Trajectory::regime(std::string_view contact, const Mode& mode) const {
    for (std::size_t i = 0; const Friction& friction : structure.frictions) {
        const Grip grip = mode.frictions[i++].grip;
        if (friction.part != contact || friction.holds_as == Regime::free) continue;
        return grip == Grip::holding ? friction.holds_as : grip == Grip::slipping ? Regime::slipping : Regime::airborne;
    }
    return Regime::free;
}

Snapshot Trajectory::at(double t) const {
    Dynamics dynamics(*model, structure);
    dynamics.move_to(state_at(t));
    const Mode& mode = mode_at(t);
    const Response response = dynamics.solve(mode) ? Response(dynamics.solution()) : Response{};
    Vector rate = dynamics.rates();
    const RowSet held = dynamics.held_rows(mode);
    for (int row = 0; row < capacity; ++row) {
        if (held[row]) rate[row] = 0;
    }
    return {dynamics.state(), response, std::clamp(t, 0.0, end), rate, mode};
}

}  // namespace spinlab
