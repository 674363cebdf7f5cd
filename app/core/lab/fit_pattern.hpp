#pragma once

#include "app/core/lab/fit_problem.hpp"

namespace spinlab {

/// Whether this match's share of the residuals is more orderly than noise would be, but for once in some thousand fits.
[[nodiscard]] bool has_pattern(const FitPoints& points, const Eigen::VectorXd& all_residuals);

}  // namespace spinlab
