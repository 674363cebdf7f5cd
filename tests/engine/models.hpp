#pragma once

// Small models that belong to no scene, to try the engine in its general form.

#include <functional>

#include "engine/motion/simulate.hpp"

namespace spinlab::test {

inline constexpr double g = 9.81;
inline constexpr double mass = 2.3;

/// A model whose velocities are the rates of its positions.
struct Sketch final : Model {
    [[nodiscard]] Structure structure() const override { return layout; }
    void evaluate(const State& state, Equations& equations) const override {
        equations.position_rate = state.u;
        mechanics(state, equations);
    }
    [[nodiscard]] Trajectory run(double duration, const std::stop_token& stop = {}) const {
        return simulate(std::make_shared<Sketch>(*this), duration, stop);
    }

    Structure layout;
    std::function<void(const State&, Equations&)> mechanics;
};

inline constexpr Constraint floor_on_row_0{
    .part = "floor", .row = 0, .one_sided = true, .on_land = "land", .on_bounce = "bounce", .on_leave = "leave"};

[[nodiscard]] inline Friction friction_on_row_1(double kinetic, double holding) {
    return {"floor", 1, false, 0, kinetic, holding, "slip", "hold"};
}

/// A block on a floor. Coordinates, and rows alike: its height, then x and y. `more` adds to its weight.
[[nodiscard]] inline Sketch block(const Friction& friction, const std::function<void(const State&, Equations&)>& more) {
    Sketch sketch;
    sketch.layout = {.positions = {{}, {}, {}},
                     .velocities = {{}, {}, {}},
                     .constraints = {floor_on_row_0},
                     .frictions = {friction}};
    sketch.mechanics = [more](const State& state, Equations& equations) {
        for (int i = 0; i < 3; ++i) {
            equations.mass(i, i) = mass;
            equations.rows(i, i) = 1;
        }
        equations.gap[0] = state.q[0];
        equations.force[0] = -mass * g;
        more(state, equations);
    };
    return sketch;
}

/// The floor slopes down toward +x.
[[nodiscard]] inline Sketch block_on_slope(const Friction& friction, double angle) {
    return block(friction, [angle](const State&, Equations& equations) {
        equations.force[0] = -mass * g * std::cos(angle);
        equations.force[1] = mass * g * std::sin(angle);
    });
}

}  // namespace spinlab::test
