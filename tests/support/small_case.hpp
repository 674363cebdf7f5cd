#pragma once

// A few bodies among straight walls, stated so that both Spinlab and the model with stiff springs can move them.
// Nothing bounces, and static friction equals kinetic friction.

#include <string>
#include <vector>

#include "engine/numerics/vectors.hpp"

namespace spinlab::test {

/// Places are those in the room at the start.
struct SmallCase {
    /// Its free side is on the left. No body may get near an end that lies in the open.
    struct Wall {
        Vector2 from;
        Vector2 to;
        double mu = 0;
    };

    struct Body {
        /// Of its mass.
        Vector2 centre;
        /// Of a disc.
        double radius = 0;
        /// Of any other body, counter-clockwise. Two make a rod, which may touch only walls.
        std::vector<Vector2> corners;
        double mass = 1;
        double inertia = 0;
        Vector2 velocity = Vector2::Zero();
        double spin = 0;

        [[nodiscard]] static Body disc(const Vector2& centre, double radius, double mass);
        /// With its mass shared equally among its corners for its centre, and a third of the inertia that they would
        /// give it. For a rod or a rectangle, that is the uniform body.
        [[nodiscard]] static Body polygon(std::vector<Vector2> corners, double mass);
        /// Its lower side starts at `corner` and runs along the unit vector `along`.
        [[nodiscard]] static Body block(const Vector2& corner, const Vector2& size, double mass,
                                        const Vector2& along = {1, 0});
        /// How far it reaches from its centre.
        [[nodiscard]] double reach() const;
    };

    struct Load {
        std::size_t body = 0;
        Vector2 at;
        Vector2 force;
        double torque = 0;
        double until = 1;
    };

    /// From a body's centre to a place in the room.
    struct Spring {
        std::size_t body = 0;
        Vector2 hook;
        double stiffness = 0;
        double length = 0;
    };

    static constexpr double g = 9.81;
    static constexpr double duration = 0.3;

    std::string title;
    std::vector<Wall> walls;
    std::vector<Body> bodies;
    double mu_between_bodies = 0;
    std::vector<Load> loads;
    std::vector<Spring> springs;
};

/// As a lesson file, in which the bodies are called body0, body1 and so on.
[[nodiscard]] std::string lesson_text_of(const SmallCase& small);

}  // namespace spinlab::test
