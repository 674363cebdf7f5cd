#include "engine/motion/step_record.hpp"

#include <algorithm>

namespace spinlab {

template <typename Size>
BasicStepRecord<Size>::BasicStepRecord(const Structure& structure, std::size_t polynomial_count, int term_count)
    : position_count_(std::ssize(structure.positions)), polynomial_count_(polynomial_count), term_count_(term_count) {
    const Eigen::Index positions = Size::room_for(structure.positions.size());
    const Eigen::Index both = positions + Size::room_for(structure.velocities.size());
    packed_length_ = packed_length(both + 2);
    used_.reserve(packed_length_);
    for (int j = 0; j < std::ssize(structure.positions); ++j) used_.push_back(j);
    for (int j = 0; j < std::ssize(structure.velocities); ++j) used_.push_back(positions + j);
    used_.insert(used_.end(), {both, both + 1});
    constexpr std::size_t usual_steps = 8;
    steps_.reserve(usual_steps);
    numbers_.reserve(numbers_before(usual_steps));
}

template <typename Size>
void BasicStepRecord<Size>::shrink_to_fit() {
    steps_.shrink_to_fit();
    numbers_.shrink_to_fit();
}

template <typename Size>
std::size_t BasicStepRecord<Size>::numbers_before(std::size_t index) const {
    return used_.size() * (index + (term_count_ - 1) * std::min(index, polynomial_count_));
}

template <typename Size>
void BasicStepRecord<Size>::add(double start, std::size_t phase, const DenseStep& dense) {
    std::size_t next = numbers_.size();
    steps_.push_back({start, dense.length, phase});
    // Fresh memory is slow, so the polynomials are moved seldom.
    if (steps_.size() <= polynomial_count_ && numbers_.capacity() < numbers_before(steps_.size()))
        numbers_.reserve(numbers_before(std::min(8 * steps_.size(), polynomial_count_)));
    numbers_.resize(numbers_before(steps_.size()));
    for (int term = 0; next < numbers_.size(); ++term) {
        const double* const values = dense.terms[term].data();
        if constexpr (Size::is_fixed)
            std::ranges::transform(used_, &numbers_[next], [&](Eigen::Index entry) { return values[entry]; });
        else
            std::copy_n(values, used_.size(), &numbers_[next]);
        next += used_.size();
    }
}

template <typename Size>
std::size_t BasicStepRecord<Size>::index_at(double t) const {
    const auto next = std::ranges::upper_bound(steps_, t, {}, &Step::start);
    return next == steps_.begin() ? 0 : next - steps_.begin() - 1;
}

template <typename Size>
auto BasicStepRecord<Size>::first_state(std::size_t index) const -> Packed {
    Packed state = Packed::Zero(packed_length_);
    for (std::size_t next = numbers_before(index); const Eigen::Index entry : used_) state[entry] = numbers_[next++];
    return state;
}

template <typename Size>
auto BasicStepRecord<Size>::polynomial(std::size_t index) const -> std::optional<DenseStep> {
    if (index >= polynomial_count_) return std::nullopt;
    DenseStep dense{steps_[index].length};
    dense.terms.fill(Packed::Zero(packed_length_));
    for (std::size_t next = numbers_before(index); Packed & term : std::span(dense.terms).first(term_count_)) {
        for (const Eigen::Index entry : used_) term[entry] = numbers_[next++];
    }
    return dense;
}

template <typename Size>
[[gnu::flatten]] bool BasicStepRecord<Size>::read_state(std::size_t index, double offset,
                                                        BasicState<Size>& state) const {
    if (offset != 0 && index >= polynomial_count_) return false;
    const double share = offset / steps_[index].length;
    const Eigen::Index stride = std::ssize(used_);
    const double* next = &numbers_[numbers_before(index)];
    const auto read = [&](double* values, Eigen::Index count) {
        for (Eigen::Index j = 0; j < count; ++j, ++next) {
            values[j] = offset == 0        ? *next
                        : term_count_ == 2 ? *next + share * next[stride]
                                           : dense_sum<double>([&](int term) { return next[term * stride]; }, share);
        }
    };
    read(state.q.data(), position_count_);
    read(state.u.data(), stride - position_count_ - 2);
    read(&state.heat, 1);
    read(&state.work, 1);
    return true;
}

template class BasicStepRecord<Small>;
template class BasicStepRecord<Large>;

}  // namespace spinlab
