#pragma once

// The best fit under one interpretation of the recording. The recording supplies what the user has not said: the start,
// and a run that is long enough.

#include "app/lab/fit/fit_errors.hpp"

namespace spinlab {

struct Optimum {
    FitTask task;
    /// It is weighted for the best minimum, and still has the run of that.
    std::shared_ptr<FitProblem> problem;
    /// The best first.
    std::vector<Eigen::VectorXd> minima;
    FitErrors errors;
    /// One for each unknown, in the scene's units.
    std::vector<Estimate> estimates;
    /// Minus twice the logarithm of the likelihood, but for a constant. Each match's noise is in the file's own unit,
    /// so that interpretations can be compared.
    double misfit = 0;
    double points = 0;
    /// By how much the model misses the worst match, as a share of that one's range.
    double miss = 0;
    /// Settings that nobody had set, and that were raised so that they do not decide the result.
    std::vector<std::string_view> raised;
    /// The task's mechanism is no longer ended by its gates.
    bool passes_gates = false;
    bool slips = false;
    bool ends_early = false;

    [[nodiscard]] bool is_close() const { return miss < 0.01; }
    /// Among the settings that were asked for.
    [[nodiscard]] std::ptrdiff_t undetermined() const;
    [[nodiscard]] bool determines(std::string_view name) const;
    /// By a gate. A lab model is given more room instead.
    [[nodiscard]] bool may_be_cut_short() const;
};

[[nodiscard]] Optimum optimum_for(const FitRequest& request, Scope search, Detail detail, const Progress& progress);
/// Judges minima that have been found. `is_determined` says that no plateau can be near.
[[nodiscard]] Optimum optimum_at(FitTask task, const std::shared_ptr<FitProblem>& problem,
                                 std::vector<Eigen::VectorXd> minima, bool is_determined = false);
/// Frees each zero that the file only seemed to give, and says whether there was one.
bool free_wrong_zeros(FitTask& task, const Optimum& optimum);

/// Over every point of the match's stretch, in the scene's unit.
[[nodiscard]] double residual_size(FitProblem& problem, const Eigen::VectorXd& x, std::size_t match);
/// When the model's weight lands, if that is within the data.
[[nodiscard]] std::optional<double> early_landing(FitProblem& problem, const Eigen::VectorXd& x);
/// When the model's column ends, if that is within the data.
[[nodiscard]] std::optional<double> early_end(FitProblem& problem, const Eigen::VectorXd& x, std::size_t match);

}  // namespace spinlab
