#include "engine/numerics/least_squares.hpp"

#include <Eigen/QR>

namespace spinlab {

// With A P = Q R, the covariance is σ² (AᵀA)⁻¹ = (σ P R⁻¹)(σ P R⁻¹)ᵀ.
LinearFit linear_fit(const Eigen::MatrixXd& columns, const Eigen::VectorXd& values) {
    const Eigen::Index terms = columns.cols();
    Eigen::ColPivHouseholderQR<Eigen::MatrixXd> factors(columns);
    factors.setThreshold(1e-10);
    LinearFit fit{factors.solve(values)};
    fit.residuals = values - columns * fit.coefficients;
    if (factors.rank() < terms || columns.rows() == terms) return fit;
    fit.scatter = fit.residuals.norm() / std::sqrt(columns.rows() - terms);
    Eigen::MatrixXd inverse = fit.scatter * Eigen::MatrixXd::Identity(terms, terms);
    factors.matrixQR().topRows(terms).triangularView<Eigen::Upper>().solveInPlace(inverse);
    fit.deviations = factors.colsPermutation() * inverse;
    return fit;
}

Eigen::MatrixXd powers_of(const Eigen::VectorXd& x, Eigen::Index terms) {
    Eigen::MatrixXd powers = Eigen::MatrixXd::Ones(x.size(), terms);
    for (Eigen::Index k = 1; k < terms; ++k) powers.col(k) = powers.col(k - 1).cwiseProduct(x);
    return powers;
}

}  // namespace spinlab
