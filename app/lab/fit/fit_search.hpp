#pragma once

#include "app/lab/fit/fit_problem.hpp"

namespace spinlab {

/// The minima that were found from several starts, the best first. It leaves the problem weighted for that one.
[[nodiscard]] std::vector<Eigen::VectorXd> minima_of(FitProblem& problem, Scope search);
/// The minimum that belongs to one which was found on the points up to this time.
[[nodiscard]] Eigen::VectorXd minimum_near(FitProblem& problem, Eigen::VectorXd x, double seen_until);

}  // namespace spinlab
