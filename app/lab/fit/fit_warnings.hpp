#pragma once

#include "app/lab/fit/fit_errors.hpp"

namespace spinlab {

/// Adds to a result that has its estimates what the student must know about them, and its outliers. They are those at
/// `x`, which fits as well as the first of the minima.
void add_warnings(FitProblem& problem, const std::vector<Eigen::VectorXd>& minima, const Eigen::VectorXd& x,
                  const FitErrors& errors, FitResult& result);

}  // namespace spinlab
