#pragma once

// The best fit under one interpretation of the recording. The recording supplies what the user has not said: the start,
// and a run that is long enough.

#include "app/core/fit/fit_errors.hpp"

namespace spinlab {

struct Solution {
    FitTask task;
    /// The best first.
    std::vector<Eigen::VectorXd> minima;
    /// One for each unknown, in the scene's units.
    std::vector<Estimate> estimates;
    /// Minus twice the logarithm of the likelihood, but for a constant. Each match's noise is in the file's own unit,
    /// so that interpretations can be compared.
    double misfit = 0;
    double points = 0;
    /// A misfit that is larger by less than this may be chance.
    double chance = 0;
    /// The model meets every match to a hundredth of its range.
    bool is_close = true;
    /// Settings that nobody had set, and that were raised so that they do not decide the result.
    std::vector<std::string_view> raised;
};

[[nodiscard]] Solution solution_for(const FitRequest& request, Search search, const Progress& progress);

/// Over every point of the match's stretch, in the scene's unit.
[[nodiscard]] double residual_size(FitProblem& problem, const Eigen::VectorXd& x, std::size_t match);
/// When the model's weight lands, if that is within the data.
[[nodiscard]] std::optional<double> early_landing(FitProblem& problem, const Eigen::VectorXd& x);
/// When the model's column ends, if that is within the data.
[[nodiscard]] std::optional<double> early_end(FitProblem& problem, const Eigen::VectorXd& x, std::size_t match);

}  // namespace spinlab
