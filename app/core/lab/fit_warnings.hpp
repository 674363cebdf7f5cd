#pragma once

#include "app/core/lab/fit_errors.hpp"

namespace spinlab {

/// What the student must know about the values `x`, which fit as well as the first of the minima.
[[nodiscard]] std::vector<std::string> warnings_on(FitProblem& problem, const std::vector<Eigen::VectorXd>& minima,
                                                   const Eigen::VectorXd& x, const FitErrors& errors);

}  // namespace spinlab
