#include "app/core/lab/fit.hpp"

#include <algorithm>

#include "app/core/lab/fit_search.hpp"
#include "app/core/lab/fit_warnings.hpp"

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

}  // namespace

FitResult fit(const FitRequest& request, const Progress& progress) {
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
    return result;
}

}  // namespace spinlab
