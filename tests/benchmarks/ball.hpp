#pragma once

#include "engine/numerics/vectors.hpp"

namespace spinlab::bench {

/// A solid ball that skids along a curve on a level floor, and then rolls.
struct BallProblem {
    double radius = 0.1;
    double mass = 1;
    double beta = 2.5;
    double mu = 0.2;
    double g = 9.81;
    double duration = 5;
    Vector3 velocity{2, 0, 0};
    Vector3 spin{30, -10, 5};
};

/// Where the centre ends up.
[[nodiscard]] Vector3 ball_in_ode(const BallProblem& ball, double step);
[[nodiscard]] Vector3 ball_in_bullet(const BallProblem& ball, double step);

}  // namespace spinlab::bench
