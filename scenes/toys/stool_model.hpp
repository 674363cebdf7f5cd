#pragma once

// Someone on a free stool swings the axle of a spinning wheel about the arm that holds it. Positions: the stool's turn,
// the axle's tilt θ from the vertical, the wheel's turn on its axle, and a clock. Velocities: the rates of the first
// three. The hands are a constraint, whose force is their torque about the arm.

#include "scenes/kit/kit.hpp"

namespace spinlab {

struct WheelOnStool final : Model {
    enum Coordinates : std::uint8_t { stool, tilt, wheel, clock };
    enum Row : std::uint8_t { hands };
    static constexpr double swing_start = 1;
    static constexpr double swing_end = 2;

    explicit WheelOnStool(const Settings& settings);

    [[nodiscard]] Structure structure() const override;
    void evaluate(const State& state, Equations& equations) const override;

    double stool_inertia;
    double mass;
    double arm;
    double axial;
    double across;
    double spin;
    double first_tilt;
    double swing;
};

}  // namespace spinlab
