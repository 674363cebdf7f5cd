#include "app/core/lab/fit_pattern.hpp"

#include <Eigen/QR>
#include <boost/math/special_functions/beta.hpp>

namespace spinlab {
namespace {

/// Neighbours in noise have a correlation of 0 ± 1/√n.
bool neighbours_agree(const Eigen::VectorXd& residuals) {
    const Eigen::Index pairs = residuals.size() - 1;
    const double correlation = residuals.head(pairs).dot(residuals.tail(pairs)) / residuals.squaredNorm();
    return correlation > std::max(4 / std::sqrt(pairs), 0.3);
}

/// The share of n noisy values' squares that a polynomial of k terms explains has the distribution Beta(k/2, (n−k)/2).
bool follows_a_curve(const std::vector<double>& times, const Eigen::VectorXd& residuals) {
    const Eigen::Index count = residuals.size();
    const Eigen::Index terms = std::min<Eigen::Index>(count / 2, 6);
    const double span = times.back() - times.front();
    if (terms < 2 || span <= 0) return false;
    const Eigen::ArrayXd place = (Eigen::Map<const Eigen::ArrayXd>(times.data(), count) - times.front()) / span * 2 - 1;
    Eigen::MatrixXd powers = Eigen::MatrixXd::Ones(count, terms);
    for (Eigen::Index k = 1; k < terms; ++k) powers.col(k) = powers.col(k - 1).array() * place;
    const Eigen::VectorXd curve = powers * powers.colPivHouseholderQr().solve(residuals);
    const double explained = std::min(curve.squaredNorm() / residuals.squaredNorm(), 1.0);
    return boost::math::ibetac(static_cast<double>(terms) / 2, static_cast<double>(count - terms) / 2, explained) <
           2e-4;
}

}  // namespace

bool has_pattern(const FitPoints& points, const Eigen::VectorXd& all_residuals) {
    const Eigen::VectorXd residuals = all_residuals.segment(points.first, points.count());
    // No instrument is this exact, so what is left comes from the arithmetic.
    const double size = residuals.norm() * points.sigma / std::sqrt(points.count());
    if (!std::isfinite(size) || size < 1e-6 * points.size) return false;
    return neighbours_agree(residuals) || follows_a_curve(points.times, residuals);
}

}  // namespace spinlab
