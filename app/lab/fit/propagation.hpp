#pragma once

// How a fit's values, and the moments of inertia that follow from them, depend on what was held fixed.

#include "app/lab/fit/fit_errors.hpp"

namespace spinlab {

class Propagation {
public:
    /// Variants are off by this share of a standard error, which keeps their effect linear.
    static constexpr double share = 1.0 / 16;

    /// `x` is the minimum of the problem, and `errors` are those there.
    Propagation(FitProblem& problem, const Eigen::VectorXd& x, const FitErrors& errors);

    /// The unknowns in the scene's units, and then the moment of inertia of each body that they change.
    [[nodiscard]] const std::vector<Estimate>& estimates() const { return estimates_; }
    /// How each of the estimates would change, had this been fitted. It must have the same unknowns and points.
    [[nodiscard]] Eigen::VectorXd change_for(const FitTask& variant) const;

    /// The weighted residuals, less what ground that is off by one of these, or by a few of them, would explain.
    [[nodiscard]] Eigen::VectorXd unexplained_by(std::span<const FitTask> variants) const;

private:
    [[nodiscard]] Eigen::VectorXd change_of_residuals(FitProblem& other, const Eigen::VectorXd& x) const;
    void add_inertias(FitProblem& problem);

    const FitProblem& problem_;
    const Eigen::VectorXd& x_;
    const FitErrors& errors_;
    Eigen::VectorXd residuals_;
    std::vector<Estimate> estimates_;
    /// Those that have an estimate, among the picture's bodies.
    std::vector<Eigen::Index> bodies_;
    Eigen::VectorXd inertias_;
    /// Of all bodies' moments by the unknowns.
    Eigen::MatrixXd inertia_slopes_;
};

}  // namespace spinlab
