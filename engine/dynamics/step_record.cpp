#include "engine/dynamics/step_record.hpp"

#include <algorithm>

namespace spinlab {
namespace {
constexpr std::size_t steps_with_polynomials = 4096;
}

StepRecord::StepRecord(const Structure& structure) {
    used_.reserve(PackedState::SizeAtCompileTime);
    for (int j = 0; j < std::ssize(structure.positions); ++j) used_.push_back(j);
    for (int j = 0; j < std::ssize(structure.velocities); ++j) used_.push_back(capacity + j);
    used_.insert(used_.end(), {2 * capacity, 2 * capacity + 1});
    constexpr std::size_t usual_steps = 8;
    steps_.reserve(usual_steps);
    numbers_.reserve(numbers_before(usual_steps));
}

std::size_t StepRecord::numbers_before(std::size_t index) const {
    return used_.size() * (index + (DenseStep::term_count - 1) * std::min(index, steps_with_polynomials));
}

void StepRecord::add(double start, std::size_t phase, const DenseStep& dense) {
    std::size_t next = numbers_.size();
    steps_.push_back({start, dense.length, phase});
    numbers_.resize(numbers_before(steps_.size()));
    for (int term = 0; next < numbers_.size(); ++term) {
        for (const int entry : used_) numbers_[next++] = dense.terms[term][entry];
    }
}

std::size_t StepRecord::index_at(double t) const {
    const auto next = std::ranges::upper_bound(steps_, t, {}, &Step::start);
    return next == steps_.begin() ? 0 : next - steps_.begin() - 1;
}

PackedState StepRecord::first_state(std::size_t index) const {
    PackedState state = PackedState::Zero();
    for (std::size_t next = numbers_before(index); const int entry : used_) state[entry] = numbers_[next++];
    return state;
}

std::optional<DenseStep> StepRecord::polynomial(std::size_t index) const {
    if (index >= steps_with_polynomials) return std::nullopt;
    DenseStep dense{steps_[index].length};
    for (std::size_t next = numbers_before(index); PackedState & term : dense.terms) {
        term.setZero();
        for (const int entry : used_) term[entry] = numbers_[next++];
    }
    return dense;
}

std::optional<PackedState> StepRecord::state_within(std::size_t index, double offset) const {
    if (index >= steps_with_polynomials) return std::nullopt;
    PackedState state = PackedState::Zero();
    const double share = offset / steps_[index].length;
    for (std::size_t first = numbers_before(index); const int entry : used_) {
        state[entry] = DenseStep::sum<double>([&](int term) { return numbers_[first + term * used_.size()]; }, share);
        ++first;
    }
    return state;
}

}  // namespace spinlab
