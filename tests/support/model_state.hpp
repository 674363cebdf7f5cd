#pragma once

// What the checks read from a model at one state, without the engine's dynamics.

#include "engine/motion/trajectory.hpp"

namespace spinlab::test {

[[nodiscard]] inline Equations equations_at(const Trajectory& trajectory, const State& state) {
    Equations equations;
    trajectory.model->evaluate(state, equations);
    return equations;
}

[[nodiscard]] inline ByRow row_rates(const Equations& equations, const State& state) {
    return equations.rows.lazyProduct(state.u) + equations.carried;
}

[[nodiscard]] inline Vector typical_velocities(const Trajectory& trajectory) {
    return trajectory.structure.gather<Small>(&Coordinate::size).u;
}

}  // namespace spinlab::test
