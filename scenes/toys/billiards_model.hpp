#pragma once

// Two equal balls on a level table. They are smooth to each other, so neither leaves the cloth or spins about the
// vertical, and each presses on the cloth with its weight.
//
// Positions: x and y of each ball, then the gap between the two and its bearing. These last follow from the others, but
// as a difference the gap would be lost in rounding while one ball chatters against the other.

#include "scenes/kit/touching_body.hpp"

namespace spinlab {

struct Billiards final : Model {
    enum Position : std::uint8_t { gap = 4, bearing };
    /// Those of the cue ball. The object ball's come `per_ball` later, and so do its rows.
    enum Velocity : std::uint8_t { vx, vy, wx, wy };
    enum Row : std::uint8_t { slip = 0, roll = 2, between = 8 };
    static constexpr int per_ball = 4;
    static constexpr std::array<std::string_view, 2> names{"cue", "object"};

    explicit Billiards(const Settings& settings);

    [[nodiscard]] Structure structure() const override { return layout; }
    void evaluate(const State& state, Equations& equations) const override;

    [[nodiscard]] static Vector2 place(const State& state, Eigen::Index ball) { return state.q.segment<2>(2 * ball); }
    [[nodiscard]] static Vector2 velocity(const State& state, Eigen::Index ball) {
        return state.u.segment<2>(per_ball * ball);
    }

    double radius;
    double mass;
    double inertia;
    double weight;
    Structure layout;
};

}  // namespace spinlab
