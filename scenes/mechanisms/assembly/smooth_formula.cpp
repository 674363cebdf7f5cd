#include "scenes/mechanisms/assembly/smooth_formula.hpp"

#include <algorithm>
#include <cmath>
#include "engine/model/tolerances.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::mechanism {

void SmoothFormula::begin(std::span<const double> inputs, std::span<const double> input_errors) {
    const Expression& expression = formula_->expression;
    std::vector<double> values(expression.size());
    std::ranges::copy(inputs, values.begin());
    expression.work_out(values);
    const std::vector<double> errors = expression.errors(inputs, input_errors);
    error_ = errors.back() + tolerance::no_mass;
    for (std::size_t kink = 0; kink < expression.kinks().size(); ++kink) {
        sides_.push_back(expression.lead(kink, values) < 0 ? -1 : 1);
        allowances_.push_back(expression.lead_error(kink, errors) + tolerance::no_mass);
    }
    if (!formula_->may_be_negative) allowances_.push_back(2 * error_);
}

std::vector<double> SmoothFormula::signals_at(const Path& path, double offset) const {
    const Expression& expression = formula_->expression;
    Expression::Values storage(expression.size());
    const std::span<double> values = storage.all();
    path(offset, values.first(expression.columns().size()));
    expression.work_out(values, sides_);
    std::vector<double> signals = allowances_;
    for (std::size_t kink = 0; kink < sides_.size(); ++kink)
        signals[kink] += sides_[kink] * expression.lead(kink, values);
    if (signals.size() > sides_.size()) signals.back() += values.back();
    for (const int node : expression.exponents()) signals.push_back(values[node]);
    return signals;
}

std::vector<StepSamples> SmoothFormula::sampled_signals(const Path& path, double length) const {
    std::vector<StepSamples> samples(allowances_.size() + formula_->expression.exponents().size());
    for (int i = 0; i <= last_sample; ++i) {
        for (std::size_t k = 0; const double signal : signals_at(path, sample_offset(i, length)))
            samples[k++][i] = signal;
    }
    return samples;
}

// Every other function has tails that tell the integrator what is coming. Those of exp are below its error.
bool SmoothFormula::hides_something(const Path& path, double length) const {
    constexpr double last_digit = 40;
    constexpr double most_rise = 8;
    const std::vector<StepSamples> all = sampled_signals(path, length);
    const std::vector<double> probed = signals_at(path, probe_share * length);
    for (std::size_t k = 0; k < all.size(); ++k) {
        const bool is_exponent = k >= allowances_.size();
        if (!foretell(all[k], probed[k], is_exponent ? 1 : allowances_[k] / tolerance::well_conditioned)) return true;
        if (!is_exponent) continue;
        const double level = std::max(std::ranges::min(all[k]), -last_digit) + most_rise;
        StepSamples below;
        std::ranges::transform(all[k], below.begin(), [&](double exponent) { return level - exponent; });
        const auto room_left = [&](double offset) { return level - signals_at(path, offset)[k]; };
        if (level < last_digit && (std::ranges::min(below) < 0 || first_crossing(room_left, below, length)))
            return true;
    }
    return false;
}

std::optional<double> SmoothFormula::first_kink(const Path& path, double reach) const {
    std::optional<double> first;
    if (allowances_.empty()) return first;
    const std::vector<StepSamples> all = sampled_signals(path, reach);
    for (std::size_t k = 0; k < allowances_.size(); ++k) {
        const auto room_left = [&](double offset) {
            const double left = signals_at(path, offset)[k];
            return std::isfinite(left) ? left : -1;
        };
        const auto offset = may_cross(all[k]) ? first_crossing(room_left, all[k], reach) : std::nullopt;
        if (offset && (!first || *offset < *first)) first = offset;
    }
    return first;
}

std::string has_no_value(const LiveFormula& formula) {
    return i18n(
        "%1: the formula %2 has no finite value there, as when it divides by 0 or takes the root of a negative number.",
        {formula.part, in_quotes(formula.text)});
}

}  // namespace spinlab::mechanism
