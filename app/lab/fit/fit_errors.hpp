#pragma once

// How well the data determine the unknowns at a minimum.

#include "app/lab/fit/fit_problem.hpp"

namespace spinlab {

enum class Knowledge : std::uint8_t {
    determined,
    /// Far other values fit as well.
    undetermined,
    /// Others can make up for any change in it.
    traded
};

struct FitErrors {
    std::vector<Knowledge> knowledge;
    Eigen::MatrixXd covariance;
    /// Without what the error of a zero that is a single reading explains.
    Eigen::VectorXd residuals;
    /// A rise of the squared residuals' sum by less than this may be chance.
    double chance = 0;
    /// How each weighted residual changes with each unknown.
    Eigen::MatrixXd slopes;
    /// How far the unknowns would move if the weighted residuals changed: the one is this matrix times the other.
    Eigen::MatrixXd response;

    [[nodiscard]] bool has_effect(Eigen::Index unknown) const { return covariance(unknown, unknown) > 0; }
    [[nodiscard]] double standard_error(Eigen::Index unknown) const { return std::sqrt(covariance(unknown, unknown)); }
};

/// Whether this match would fit better, beyond chance, if its zero were free.
[[nodiscard]] bool wants_other_zero(const FitPoints& points, const FitErrors& errors);

/// It weights the problem anew, so that the residuals scatter by 1.
[[nodiscard]] FitErrors errors_at(FitProblem& problem, const Eigen::VectorXd& x);
/// Marks what is not determined after all, though the slopes at x say so.
void look_for_plateaus(FitProblem& problem, const Eigen::VectorXd& x, FitErrors& errors);

}  // namespace spinlab
