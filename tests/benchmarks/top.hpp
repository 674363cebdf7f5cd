#pragma once

#include <array>
#include <cmath>

namespace spinlab::bench {

/// w, x, y, z. Plain arrays spare a peer the time that Eigen takes to compile.
using Attitude = std::array<double, 4>;
using ExactAttitude = std::array<long double, 4>;

/// A free body that spins near the axis of its middle moment, and so tumbles. L is along the world's z.
struct TopProblem {
    std::array<double, 3> moments{3, 5, 4};
    double momentum = 1;
    double tilt_degrees = 5.4;
    double duration = 200;

    template <typename Real = double>
    [[nodiscard]] Real tilt() const {
        return tilt_degrees * std::acos(Real(-1)) / 180;
    }
    template <typename Real = double>
    [[nodiscard]] std::array<Real, 4> attitude() const {
        return {std::cos(tilt<Real>() / 2), std::sin(tilt<Real>() / 2), 0, 0};
    }
    /// In the body's axes.
    template <typename Real = double>
    [[nodiscard]] std::array<Real, 3> body_spin() const {
        return {0, momentum * std::sin(tilt<Real>()) / moments[1], momentum * std::cos(tilt<Real>()) / moments[2]};
    }
    [[nodiscard]] std::array<double, 3> world_spin() const {
        const auto [x, y, z] = body_spin();
        return {x, y * std::cos(tilt()) - z * std::sin(tilt()), y * std::sin(tilt()) + z * std::cos(tilt())};
    }
};

// Each gives the attitude at the end.
[[nodiscard]] ExactAttitude top_by_taylor_series(const TopProblem& top, int steps);
[[nodiscard]] Attitude top_in_odeint(const TopProblem& top, double tolerance);
[[nodiscard]] Attitude top_in_simbody(const TopProblem& top, double accuracy);
[[nodiscard]] Attitude top_in_ode(const TopProblem& top, double step);
[[nodiscard]] Attitude top_in_bullet(const TopProblem& top, double step);

}  // namespace spinlab::bench
