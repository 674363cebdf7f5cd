#pragma once

#include <Eigen/Core>
#include <span>

namespace spinlab {

/// No instrument is exact to a smaller share of what it measures. Smaller residuals come from the arithmetic.
inline constexpr double finest_measurement = 1e-6;

/// Whether residuals are more orderly than noise would be, but for once in some thousand fits. `values` are the
/// measured ones.
[[nodiscard]] bool has_pattern(std::span<const double> times, const Eigen::VectorXd& values,
                               const Eigen::VectorXd& residuals);

}  // namespace spinlab
