#include "engine/numerics/dop853.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace spinlab {
namespace {
constexpr int end_stage = 12;
}

template <typename Packed>
BasicDenseStep<Packed> BasicDenseStep<Packed>::constant(const Packed& state) {
    BasicDenseStep step;
    step.terms.fill(Packed::Zero(state.size()));
    step.terms[0] = state;
    return step;
}

template <typename Packed>
Packed BasicDenseStep<Packed>::at(double offset) const {
    return dense_sum<Packed>([&](int term) -> const Packed& { return terms[term]; }, offset / length);
}

template <typename Packed>
BasicDop853<Packed>::BasicDop853(Derivative derivative, const Packed& typical_size, double tolerance)
    : derivative_(std::move(derivative)), typical_size_(typical_size), tolerance_(tolerance) {
    for (Packed* vector : {&state_, &end_, &sums_, &end_rate_}) vector->setZero(typical_size.size());
    for (Packed& rate : rates_) rate.setZero(typical_size.size());
}

// The sum of weight times rate, less the weights' sum times the first rate. Taking differences from the first rate
// makes a steady rate exact, where weights of several hundred would otherwise magnify its rounding.
template <typename Packed>
template <const auto& table, int row>
[[gnu::flatten]] const Packed& BasicDop853<Packed>::weighted_rates() {
    // A few entries at a time, so that each sum stays in registers through all the stages.
    constexpr int width = block_length;
    for (int at = 0; at < sums_.size(); at += width) {
        Eigen::Matrix<double, width, 1> sum = Eigen::Matrix<double, width, 1>::Zero();
        const auto add = [&]<int stage>(std::integral_constant<int, stage>) {
            if constexpr (stage > 0 && table[row][stage] != 0)
                sum += table[row][stage] * rates_[stage].template segment<width>(at);
        };
        [&]<int... stage>(std::integer_sequence<int, stage...>) { (add(std::integral_constant<int, stage>{}), ...); }
        (std::make_integer_sequence<int, dop853::stage_count>{});
        sums_.template segment<width>(at) = sum;
    }
    return sums_;
}

template <typename Packed>
template <int first, int last>
void BasicDop853<Packed>::take_stages() {
    point_ =
        state_ + length_ * (dop853::stage_times[first] * rates_[0] + weighted_rates<dop853::stage_weights, first>());
    derivative_(point_, rates_[first]);
    rates_[first] -= rates_[0];
    if constexpr (first < last) take_stages<first + 1, last>();
}

template <typename Packed>
void BasicDop853<Packed>::restart(const Packed& state) {
    state_ = state;
    derivative_(state_, rates_[0]);
}

template <typename Packed>
double BasicDop853<Packed>::attempt(double length) {
    length_ = length;
    take_stages<1, end_stage - 1>();
    end_ = state_ + length * (rates_[0] + weighted_rates<dop853::stage_weights, end_stage>());

    Packed& per_size = point_;
    per_size = (state_.cwiseAbs().cwiseMax(end_.cwiseAbs()) + typical_size_).cwiseInverse();
    const double fifth = weighted_rates<dop853::error_weights, 0>().cwiseProduct(per_size).squaredNorm();
    const double third = weighted_rates<dop853::error_weights, 1>().cwiseProduct(per_size).squaredNorm();
    const double error = fifth == 0 ? 0 : length * fifth / std::sqrt(fifth + 0.01 * third) / tolerance_;
    return std::isfinite(error + end_.sum()) ? error : std::numeric_limits<double>::infinity();
}

template <typename Packed>
void BasicDop853<Packed>::accept(BasicDenseStep<Packed>& dense) {
    derivative_(end_, end_rate_);
    rates_[end_stage] = end_rate_ - rates_[0];
    take_stages<end_stage + 1, dop853::stage_count - 1>();

    Packed& bend = point_;
    bend = length_ * weighted_rates<dop853::stage_weights, end_stage>();
    dense.length = length_;
    dense.terms[0] = state_;
    dense.terms[1] = length_ * rates_[0] + bend;
    dense.terms[2] = -bend;
    dense.terms[3] = 2 * bend - length_ * rates_[end_stage];
    dense.terms[4] = length_ * weighted_rates<dop853::dense_weights, 0>();
    dense.terms[5] = length_ * weighted_rates<dop853::dense_weights, 1>();
    dense.terms[6] = length_ * weighted_rates<dop853::dense_weights, 2>();
    dense.terms[7] = length_ * weighted_rates<dop853::dense_weights, 3>();
    state_ = end_;
    rates_[0] = end_rate_;
}

template <typename Packed>
double BasicDop853<Packed>::resize_factor(double error) {
    const double eighth_root = std::sqrt(std::sqrt(std::sqrt(error)));
    return std::clamp(0.85 / std::max(eighth_root, 1e-3), 0.02, 10.0);
}

template struct BasicDenseStep<PackedState>;
template struct BasicDenseStep<Eigen::VectorXd>;
template class BasicDop853<PackedState>;
template class BasicDop853<Eigen::VectorXd>;

}  // namespace spinlab
