#pragma once

#include <Eigen/Core>
#include <span>

namespace spinlab {

/// The sum of some columns that comes nearest to the values.
struct LinearFit {
    Eigen::VectorXd coefficients;
    Eigen::VectorXd residuals;
    /// Of one value, judged from the residuals.
    double scatter = 0;
    /// Each column is an independent way in which the coefficients may be off by one standard error. It is empty if
    /// the values do not determine them all.
    Eigen::MatrixXd deviations;

    [[nodiscard]] bool is_determined() const { return deviations.size() > 0; }
    [[nodiscard]] double standard_error(Eigen::Index coefficient) const { return deviations.row(coefficient).norm(); }
};

[[nodiscard]] LinearFit linear_fit(const Eigen::MatrixXd& columns, const Eigen::VectorXd& values);
/// The columns 1, x, x² and so on.
[[nodiscard]] Eigen::MatrixXd powers_of(const Eigen::VectorXd& x, Eigen::Index terms);

[[nodiscard]] inline Eigen::VectorXd vector_of(std::span<const double> values) {
    return Eigen::Map<const Eigen::VectorXd>(values.data(), std::ssize(values));
}

}  // namespace spinlab
