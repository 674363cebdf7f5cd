#pragma once

// A ball inside a surface of revolution about z. Positions: its centre, and a vector that it carries along the wall.
// Velocities: v and ω, in the room's axes.
//
// Friction needs two directions in the wall, and no choice of them is smooth all over a sphere. So the first is part of
// the state, and turns only as much as it must to stay in the wall.

#include "scenes/kit/touching_body.hpp"

namespace spinlab {

enum class Vessel : std::uint8_t { bowl, cone, tube };

struct BallInBowl final : Model {
    enum Position : std::uint8_t { centre = 0, carried = 3 };
    enum Velocity : std::uint8_t { velocity = 0, spin = 3 };
    enum Row : std::uint8_t { normal, first_slip, second_slip };

    /// The wall as a ball sees it.
    struct Wall {
        double gap;
        /// Toward the ball.
        Vector3 normal;
        Vector3 normal_rate;
        /// These two lie in the wall.
        Vector3 first;
        Vector3 second;
    };

    explicit BallInBowl(const Settings& settings);

    [[nodiscard]] Structure structure() const override { return layout; }
    void evaluate(const State& state, Equations& equations) const override;
    [[nodiscard]] Wall wall(const State& state) const;
    [[nodiscard]] Vector3 contact(const State& state) const { return state.q.head<3>() - radius * wall(state).normal; }

    Vessel vessel;
    double size;
    double radius;
    double mass;
    double inertia;
    double g;
    /// The cosine and the sine of the angle at which the wall of a cone or a tube rises.
    Vector2 rise;
    Structure layout;
};

}  // namespace spinlab
