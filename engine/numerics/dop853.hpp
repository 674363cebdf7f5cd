#pragma once

#include <array>
#include <functional>
#include <vector>

#include "engine/numerics/dop853_coefficients.hpp"
#include "engine/numerics/vectors.hpp"

namespace spinlab {

inline constexpr int dense_term_count = 8;

/// The dense output's polynomial with the terms c(0) to c(7), at the share `s` of its step.
template <typename Value, typename Terms>
[[nodiscard, gnu::always_inline]] inline Value dense_sum(const Terms& c, double s) {
    const double r = 1 - s;
    return c(0) + s * (c(1) + r * (c(2) + s * (c(3) + r * (c(4) + s * (c(5) + r * (c(6) + s * c(7)))))));
}

/// The solution across one step, as a polynomial of degree seven.
template <typename Packed>
struct BasicDenseStep {
    double length = 1;
    std::array<Packed, dense_term_count> terms;

    [[nodiscard]] static BasicDenseStep constant(const Packed& state);
    /// `offset` counts from the step's start, which keeps its digits late in a run.
    [[nodiscard]] Packed at(double offset) const;
    /// Only `count` components, from `first` on.
    template <int count>
    [[nodiscard]] Eigen::Matrix<double, count, 1> part_at(Eigen::Index first, double offset) const {
        return dense_sum<Eigen::Matrix<double, count, 1>>(
            [&](int term) { return terms[term].template segment<count>(first); }, offset / length);
    }
};
using DenseStep = BasicDenseStep<PackedState>;

/// An eighth-order Runge-Kutta step for y' = f(y), with an estimate of its error.
template <typename Packed>
class BasicDop853 {
public:
    using Derivative = std::function<void(const Packed& state, Packed& rate)>;

    BasicDop853(Derivative derivative, const Packed& typical_size);

    void restart(const Packed& state);
    /// The step's error, in which each component counts as a share of its value plus its typical size. It is infinite
    /// if the derivative was not finite.
    [[nodiscard]] double attempt(double length);
    /// Moves on to the end of the last attempt.
    void accept(BasicDenseStep<Packed>& dense);

    [[nodiscard]] const Packed& state() const { return state_; }
    /// The factor by which to change a step whose error was this many times what is allowed.
    [[nodiscard]] static double resize_factor(double error);

private:
    using Block = Eigen::Matrix<double, block_length, 1>;

    template <int first, int last>
    void take_stages();

    Derivative derivative_;
    Packed typical_size_;
    double length_ = 0;
    Packed state_;
    Packed end_;
    /// Block by block: the rate at the step's start, then each later stage's difference from it.
    std::vector<std::array<Block, dop853::stage_count>> rates_;
    // Room to work in, so that a step allocates nothing.
    Packed point_;
    Packed rate_;
    Packed end_rate_;
};
using Dop853 = BasicDop853<PackedState>;

}  // namespace spinlab
