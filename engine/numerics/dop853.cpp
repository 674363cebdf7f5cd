#include "engine/numerics/dop853.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace spinlab {
namespace {
constexpr int end_stage = 12;

using Block = Eigen::Matrix<double, block_length, 1>;

Eigen::Map<Block> block(double* first) { return Eigen::Map<Block>(first); }
Eigen::Map<const Block> block(const double* first) { return Eigen::Map<const Block>(first); }

template <const auto& table, int row, int stage = dop853::stage_count - 1>
[[gnu::always_inline]] inline Block weighted(const std::array<Block, dop853::stage_count>& rates) {
    if constexpr (stage == 0)
        return Block::Constant(-0.0);
    else if constexpr (table[row][stage] == 0)
        return weighted<table, row, stage - 1>(rates);
    else
        return weighted<table, row, stage - 1>(rates) + table[row][stage] * rates[stage];
}
}  // namespace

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
BasicDop853<Packed>::BasicDop853(Derivative derivative, const Packed& typical_size)
    : derivative_(std::move(derivative)), typical_size_(typical_size), rates_(typical_size.size() / block_length) {
    for (Packed* vector : {&state_, &end_, &point_, &rate_}) vector->setZero(typical_size.size());
}

// Taking differences from the first rate makes a steady rate exact, where weights of several hundred would otherwise
// magnify its rounding.
template <typename Packed>
template <int first, int last>
[[gnu::flatten]] void BasicDop853<Packed>::take_stages() {
    const double length = length_;
    const double* start = state_.data();
    const double* rate = rate_.data();
    double* point = point_.data();
    for (auto& rates : rates_) {
        if constexpr (first > 1) rates[first - 1] = block(rate) - rates[0];
        block(point) = block(start) +
                       length * (dop853::stage_times[first] * rates[0] + weighted<dop853::stage_weights, first>(rates));
        start += block_length;
        rate += block_length;
        point += block_length;
    }
    derivative_(point_, rate_);
    if constexpr (first < last) take_stages<first + 1, last>();
}

template <typename Packed>
void BasicDop853<Packed>::restart(const Packed& state) {
    state_ = state;
    derivative_(state_, rate_);
    for (Eigen::Index at = 0; auto& rates : rates_) rates[0] = block(&rate_[block_length * at++]);
}

template <typename Packed>
[[gnu::flatten]] double BasicDop853<Packed>::attempt(double length) {
    length_ = length;
    take_stages<1, end_stage - 1>();
    double fifth = 0;
    double third = 0;
    for (Eigen::Index at = 0; auto& rates : rates_) {
        rates[end_stage - 1] = block(&rate_[at]) - rates[0];
        const Block start = block(&state_[at]);
        const Block end = start + length * (rates[0] + weighted<dop853::stage_weights, end_stage>(rates));
        const Block per_size = (start.cwiseAbs().cwiseMax(end.cwiseAbs()) + block(&typical_size_[at])).cwiseInverse();
        fifth += weighted<dop853::error_weights, 0>(rates).cwiseProduct(per_size).squaredNorm();
        third += weighted<dop853::error_weights, 1>(rates).cwiseProduct(per_size).squaredNorm();
        block(&end_[at]) = end;
        at += block_length;
    }
    const double error = fifth == 0 ? 0 : length * fifth / std::sqrt(fifth + 0.01 * third);
    return std::isfinite(error + end_.sum()) ? error : std::numeric_limits<double>::infinity();
}

template <typename Packed>
[[gnu::flatten]] void BasicDop853<Packed>::accept(BasicDenseStep<Packed>& dense) {
    derivative_(end_, rate_);
    end_rate_ = rate_;
    take_stages<end_stage + 1, dop853::stage_count - 1>();

    const double length = dense.length = length_;
    for (Packed& term : dense.terms) term.resize(state_.size());
    for (Eigen::Index at = 0; auto& rates : rates_) {
        rates.back() = block(&rate_[at]) - rates[0];
        const auto term = [&](int number) { return block(&dense.terms[number][at]); };
        const Block bend = length * weighted<dop853::stage_weights, end_stage>(rates);
        term(0) = block(&state_[at]);
        term(1) = length * rates[0] + bend;
        term(2) = -bend;
        term(3) = 2 * bend - length * rates[end_stage];
        term(4) = length * weighted<dop853::dense_weights, 0>(rates);
        term(5) = length * weighted<dop853::dense_weights, 1>(rates);
        term(6) = length * weighted<dop853::dense_weights, 2>(rates);
        term(7) = length * weighted<dop853::dense_weights, 3>(rates);
        rates[0] = block(&end_rate_[at]);
        at += block_length;
    }
    state_ = end_;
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
