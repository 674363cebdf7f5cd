#pragma once

// First guesses that the turns of a swinging or bouncing recording suggest.

#include "app/lab/fit/fit_problem.hpp"

namespace spinlab {

/// With one setting changed so that the model swings about as fast as the points do, if one can do that.
[[nodiscard]] Eigen::VectorXd with_period_of_points(const FitProblem& problem, Eigen::VectorXd x);
/// A recording that begins in full swing looks as if the body had been let go at one of the two turns before it. The
/// later one is first.
[[nodiscard]] std::vector<Eigen::VectorXd> released_at_earlier_turns(const FitProblem& problem, Eigen::VectorXd x);

}  // namespace spinlab
