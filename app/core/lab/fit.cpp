#include "app/core/lab/fit.hpp"

#include <algorithm>

#include "app/core/lab/fit_search.hpp"
#include "app/core/lab/fit_warnings.hpp"
#include "app/core/lab/interpretations.hpp"
#include "language/text.hpp"
#include "language/typed_text.hpp"

namespace spinlab {
namespace {

/// What the data say nothing about goes back to the user's own value, unless that fits worse.
Eigen::VectorXd with_guesses_kept(FitProblem& problem, Eigen::VectorXd x, const FitErrors& errors) {
    for (Eigen::Index i = 0; i < x.size(); ++i) {
        if (errors.knowledge[i] != Knowledge::undetermined) continue;
        if (errors.has_effect(i) && problem.is_on_limit(x, i)) continue;
        Eigen::VectorXd kept = x;
        kept[i] = problem.guess()[i];
        kept = problem.possible(kept);
        if (problem.residuals(kept).squaredNorm() < problem.residuals(x).squaredNorm() + errors.chance) x = kept;
    }
    return x;
}

/// Over every point of the stretch. Where points were bunched, the model runs straight from one bunch to the next.
double residual_size(FitProblem& problem, const Eigen::VectorXd& x, std::size_t match) {
    const FitPoints& points = problem.matches()[match];
    const Series& series = points.series;
    const ModelCurve& curve = problem.curve_at(x, match);
    const double start = problem.shift(x);
    const double zero = problem.shift(x, match);
    double sum = 0;
    for (std::size_t first = series.begin; first < series.end; first += points.bunch) {
        const std::size_t last = std::min(first + points.bunch, series.end) - 1;
        const double span = series.times[last] - series.times[first];
        const double from = curve.at(series.times[first] - start);
        const double slope = span > 0 ? (curve.at(series.times[last] - start) - from) / span : 0;
        for (std::size_t i = first; i <= last; ++i)
            sum += std::pow(series.values[i] - zero - from - slope * (series.times[i] - series.times[first]), 2);
    }
    return std::sqrt(sum / static_cast<double>(series.end - series.begin));
}

/// A zero is moved in the recording, and is given as the file would give it.
Estimate estimate_of(const Unknown& unknown, double value, std::optional<double> error, Recording& recording) {
    Estimate estimate = unknown.estimate;
    const double size = unknown.setting ? 1 : size_of_unit(estimate.unit);
    if (unknown.match) {
        Match& match = recording.matches[*unknown.match];
        value = match.zero += (match.reversed ? -value : value) / size;
    } else if (!unknown.setting) {
        value = recording.time_zero += value / size;
    }
    estimate.value = value;
    if (error) estimate.standard_error = *error / size;
    return estimate;
}

/// The fit under one interpretation of the recording.
struct Candidate {
    FitResult result;
    /// Minus twice the logarithm of the likelihood, but for a constant. Each match's noise is in the file's own unit,
    /// so that interpretations can be compared.
    double misfit = 0;
    double points = 0;
    /// A misfit that is larger by less than this may be chance.
    double chance = 0;
};

Candidate fit_as_it_stands(const FitRequest& request, const Progress& progress) {
    FitProblem problem(request, progress);
    const std::vector<Eigen::VectorXd> minima = minima_of(problem);
    const FitErrors errors = errors_at(problem, minima.front());
    const Eigen::VectorXd x = with_guesses_kept(problem, minima.front(), errors);

    FitResult result{problem.settings_at(x), request.recording};
    result.settings.duration = std::max(result.settings.duration, request.settings.duration);
    for (Eigen::Index i = 0; i < x.size(); ++i) {
        const bool known = errors.knowledge[i] == Knowledge::determined;
        const auto error = known ? std::optional(errors.standard_error(i)) : std::nullopt;
        result.estimates.push_back(estimate_of(problem.unknowns()[i], x[i], error, result.recording));
    }
    for (std::size_t i = 0; i < problem.matches().size(); ++i) result.residuals.push_back(residual_size(problem, x, i));
    result.warnings = warnings_on(problem, minima, x, errors);
    Candidate candidate{.result = result, .chance = errors.chance};
    for (std::size_t i = 0; const FitPoints& points : problem.matches()) {
        // No instrument is more exact than this, so what is left comes from the arithmetic.
        const double noise = std::max(result.residuals[i], 1e-6 * points.size);
        const auto count = static_cast<double>(points.series.end - points.series.begin);
        candidate.misfit += 2 * count * std::log(noise / size_of_unit(request.recording.matches[i++].unit));
        candidate.points += count;
    }
    return candidate;
}

/// One that cannot be tried, such as a run of hours, is left out. If none can, the first one's error is thrown.
std::vector<Candidate> fit_each_interpretation(FitRequest request, const Progress& progress) {
    const std::vector<Recording> interpretations = interpretations_of(request.recording);
    std::vector<Candidate> candidates;
    std::exception_ptr first_error;
    for (double done = 0; const Recording& recording : interpretations) {
        request.recording = recording;
        try {
            candidates.push_back(fit_as_it_stands(request, [&](double share) {
                if (progress) progress((done + share) / static_cast<double>(interpretations.size()));
            }));
        } catch (const InputError&) {
            if (!first_error) first_error = std::current_exception();
        }
        ++done;
    }
    if (candidates.empty()) std::rethrow_exception(first_error);
    return candidates;
}

/// The most natural of those that fit best. Another unit must halve the residuals to be believed.
const Candidate& most_credible(const std::vector<Candidate>& candidates, const Recording& given) {
    const auto doubt = [&](const Candidate& each) {
        return each.misfit + (has_same_units(each.result.recording, given) ? 0 : 2 * each.points * std::log(2));
    };
    const Candidate& best = *std::ranges::min_element(candidates, {}, doubt);
    return *std::ranges::find_if(candidates,
                                 [&](const Candidate& each) { return doubt(each) <= doubt(best) + best.chance; });
}

/// The settings in which a rival differs from the result beyond doubt, such as "m1 = 2.571 kg". Nearly any data fit in
/// some other unit with absurd settings, so such a rival counts only within the sliders' ranges.
std::string rival_values(const FitResult& result, const FitResult& rival) {
    std::vector<std::string> values;
    for (std::size_t i = 0; const Estimate& other : rival.estimates) {
        const Estimate& own = result.estimates[i++];
        const Setting* setting = result.settings.scene().find_setting(own.name);
        if (!setting || !own.standard_error) continue;
        const bool is_usual = other.value >= setting->slider.low && other.value <= setting->slider.high;
        if (!is_usual && !has_same_units(result.recording, rival.recording)) return {};
        if (std::abs(other.value - own.value) > 3 * *own.standard_error + 1e-6 * std::abs(own.value))
            values.push_back(own.name + " = " + with_unit(brief(other.value, 4), other.unit));
    }
    return listed(std::vector<std::string_view>(values.begin(), values.end()));
}

}  // namespace

FitResult fit(const FitRequest& request, const Progress& progress) {
    const std::vector<Candidate> candidates = fit_each_interpretation(request, progress);
    const Candidate& chosen = most_credible(candidates, request.recording);
    FitResult result = chosen.result;
    std::vector<std::string> doubts;
    if (!has_same_units(result.recording, request.recording)) {
        doubts.push_back(i18n("The file does not name every unit. The data were taken with %1, which fits far better.",
                              {difference_between(request.recording, result.recording)}));
    }
    constexpr std::size_t most_doubts = 3;
    for (const Candidate& rival : candidates) {
        if (doubts.size() == most_doubts || rival.misfit > chosen.misfit + chosen.chance) continue;
        const std::string values = rival_values(result, rival.result);
        if (values.empty()) continue;
        doubts.push_back(
            i18n("Both readings of the data fit: with %1, they give %2 just as well. Choose the direction "
                 "and the unit in which you measured.",
                 {difference_between(result.recording, rival.result.recording), values}));
    }
    result.warnings.insert(result.warnings.begin(), doubts.begin(), doubts.end());
    return result;
}

}  // namespace spinlab
