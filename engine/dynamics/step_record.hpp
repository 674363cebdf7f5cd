#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/dynamics/model.hpp"
#include "engine/numerics/dop853.hpp"

namespace spinlab {

/// The integrator's steps, with only the entries that a model uses. The first few thousand keep their polynomials. Of
/// later ones only the starting state is kept, an eighth as much, from which the step can be taken again.
class StepRecord {
public:
    struct Step {
        double start = 0;
        double length = 0;
        std::size_t phase = 0;
    };

    StepRecord() = default;
    explicit StepRecord(const Structure& structure);

    void add(double start, std::size_t phase, const DenseStep& dense);

    [[nodiscard]] std::size_t size() const { return steps_.size(); }
    [[nodiscard]] bool empty() const { return steps_.empty(); }
    [[nodiscard]] const Step& operator[](std::size_t index) const { return steps_[index]; }
    [[nodiscard]] const Step& back() const { return steps_.back(); }
    /// The last step that starts at or before `t`, or else the first.
    [[nodiscard]] std::size_t index_at(double t) const;
    [[nodiscard]] PackedState first_state(std::size_t index) const;
    /// Empty if it was not kept.
    [[nodiscard]] std::optional<DenseStep> polynomial(std::size_t index) const;
    [[nodiscard]] std::optional<PackedState> state_within(std::size_t index, double offset) const;

private:
    [[nodiscard]] std::size_t numbers_before(std::size_t index) const;

    /// The entries of a packed state that are in use.
    std::vector<int> used_;
    std::vector<Step> steps_;
    std::vector<double> numbers_;
};

}  // namespace spinlab
