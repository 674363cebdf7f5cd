#pragma once

#include <functional>
#include <optional>
#include "engine/numerics/crossing.hpp"
#include "scenes/mechanisms/description/amount.hpp"

namespace spinlab::mechanism {

/// A live formula from one instant on, up to its next kink. It goes on smoothly beyond that, since a step can only be
/// exact for what is smooth.
class SmoothFormula {
public:
    /// Writes the values that the formula's columns have at an offset from that instant.
    using Path = std::function<void(double offset, std::span<double> inputs)>;

    /// With its kinks as they are. The formula must outlive it.
    explicit SmoothFormula(const LiveFormula& formula) : formula_(&formula) {}

    /// Keeps each kink on the side that it is on with these inputs, which may be off by these errors.
    void begin(std::span<const double> inputs, std::span<const double> input_errors);

    [[nodiscard]] const LiveFormula& formula() const { return *formula_; }
    template <typename Input>
    [[nodiscard]] double value(const Input& input) const {
        return formula_->expression.value(input, sides_);
    }
    /// Of its value at the beginning.
    [[nodiscard]] double error() const { return error_; }
    [[nodiscard]] bool needs_watching() const {
        return !allowances_.empty() || !formula_->expression.exponents().empty();
    }
    /// Whether a step this long could pass over a kink or a narrow peak unseen.
    [[nodiscard]] bool hides_something(const Path& path, double length) const;
    /// The first offset at which it passes a kink, or becomes negative if it may not.
    [[nodiscard]] std::optional<double> first_kink(const Path& path, double reach) const;

private:
    // A signal is a number that is watched: the room that is left before each kink and before a negative value, and
    // then each exponent.
    [[nodiscard]] std::vector<double> signals_at(const Path& path, double offset) const;
    [[nodiscard]] std::vector<StepSamples> sampled_signals(const Path& path, double length) const;

    const LiveFormula* formula_;
    std::vector<double> sides_;
    /// By how much each room may be overdrawn, so that rounding cannot pass for a kink.
    std::vector<double> allowances_;
    double error_ = 0;
};

/// Why a run cannot go on with this formula, as the end of a sentence.
[[nodiscard]] std::string has_no_value(const LiveFormula& formula);

}  // namespace spinlab::mechanism
