#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/model/model.hpp"
#include "engine/numerics/dop853.hpp"

namespace spinlab {

/// The integrator's steps, with only the entries that a model uses. The first ones keep their polynomials. Of
/// later ones only the starting state is kept, an eighth as much, from which the step can be taken again.
template <typename Size>
class BasicStepRecord {
public:
    using Packed = typename Size::Packed;
    using DenseStep = BasicDenseStep<Packed>;
    struct Step {
        double start = 0;
        double length = 0;
        std::size_t phase = 0;
    };

    BasicStepRecord() = default;
    /// `term_count` is 2 for polynomials that are straight lines.
    BasicStepRecord(const Structure& structure, std::size_t polynomial_count, int term_count = dense_term_count);

    void add(double start, std::size_t phase, const DenseStep& dense);

    void shrink_to_fit();

    [[nodiscard]] std::size_t size() const { return steps_.size(); }
    [[nodiscard]] std::size_t bytes() const { return sizeof(double) * numbers_.capacity(); }
    [[nodiscard]] bool empty() const { return steps_.empty(); }
    [[nodiscard]] const Step& operator[](std::size_t index) const { return steps_[index]; }
    [[nodiscard]] const Step& back() const { return steps_.back(); }
    /// The last step that starts at or before `t`, or else the first.
    [[nodiscard]] std::size_t index_at(double t) const;
    [[nodiscard]] Packed first_state(std::size_t index) const;
    /// Empty if it was not kept.
    [[nodiscard]] std::optional<DenseStep> polynomial(std::size_t index) const;
    /// Writes into a state of the right lengths. False if that needs a polynomial which was not kept.
    bool read_state(std::size_t index, double offset, BasicState<Size>& state) const;

private:
    [[nodiscard]] std::size_t numbers_before(std::size_t index) const;

    /// The entries of a packed state that are in use.
    std::vector<Eigen::Index> used_;
    Eigen::Index position_count_ = 0;
    Eigen::Index packed_length_ = 0;
    std::size_t polynomial_count_ = 0;
    int term_count_ = dense_term_count;
    std::vector<Step> steps_;
    std::vector<double> numbers_;
};
using StepRecord = BasicStepRecord<Small>;

}  // namespace spinlab
