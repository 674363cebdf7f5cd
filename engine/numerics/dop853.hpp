#pragma once

#include <array>
#include <functional>

#include "engine/numerics/dop853_coefficients.hpp"
#include "engine/numerics/vectors.hpp"

namespace spinlab {

/// The solution across one step, as a polynomial of degree seven.
struct DenseStep {
    static constexpr int term_count = 8;

    double length = 1;
    std::array<PackedState, term_count> terms;

    [[nodiscard]] static DenseStep constant(const PackedState& state);
    /// The polynomial with the terms c(0) to c(7), at the share `s` of the step.
    template <typename Value, typename Terms>
    [[nodiscard]] static Value sum(const Terms& c, double s) {
        const double r = 1 - s;
        return c(0) + s * (c(1) + r * (c(2) + s * (c(3) + r * (c(4) + s * (c(5) + r * (c(6) + s * c(7)))))));
    }
    /// `offset` counts from the step's start, which keeps its digits late in a run.
    [[nodiscard]] PackedState at(double offset) const;
    /// Only `count` components, from `first` on.
    template <int count>
    [[nodiscard]] Eigen::Matrix<double, count, 1> part_at(int first, double offset) const {
        return sum<Eigen::Matrix<double, count, 1>>(
            [&](int term) { return terms[term].template segment<count>(first); }, offset / length);
    }
};

/// An eighth-order Runge-Kutta step for y' = f(y), with an estimate of its error.
class Dop853 {
public:
    using Derivative = std::function<void(const PackedState& state, PackedState& rate)>;

    /// Each component's error is held against `tolerance` times the sum of its value and its typical size.
    Dop853(Derivative derivative, const PackedState& typical_size, double tolerance);

    void restart(const PackedState& state);
    /// The step's error over the error allowed; infinite if the derivative was not finite.
    [[nodiscard]] double attempt(double length);
    /// Moves on to the end of the last attempt.
    void accept(DenseStep& dense);

    [[nodiscard]] const PackedState& state() const { return state_; }
    /// The factor by which to change a step that had this error.
    [[nodiscard]] static double resize_factor(double error);

private:
    template <const auto& table, int row>
    [[nodiscard]] PackedState weighted_rates() const;
    template <int first, int last>
    void take_stages();

    Derivative derivative_;
    PackedState typical_size_;
    double tolerance_;
    double length_ = 0;
    PackedState state_ = PackedState::Zero();
    PackedState end_ = PackedState::Zero();
    /// The rate at the step's start, then each later stage's difference from it.
    std::array<PackedState, dop853::stage_count> rates_;
};

}  // namespace spinlab
