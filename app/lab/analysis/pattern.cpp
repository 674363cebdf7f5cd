#include "app/lab/analysis/pattern.hpp"

#include <boost/math/special_functions/beta.hpp>
#include "engine/numerics/least_squares.hpp"

namespace spinlab {
namespace {

/// Neighbours in noise have a correlation of 0 ± 1/√n.
bool neighbours_agree(const Eigen::VectorXd& residuals) {
    const Eigen::Index pairs = residuals.size() - 1;
    const double correlation = residuals.head(pairs).dot(residuals.tail(pairs)) / residuals.squaredNorm();
    return correlation > std::max(4 / std::sqrt(pairs), 0.3);
}

/// The share of n noisy values' squares that a polynomial of k terms explains has the distribution Beta(k/2, (n−k)/2).
bool follows_a_curve(std::span<const double> times, const Eigen::VectorXd& residuals) {
    const Eigen::Index count = residuals.size();
    const Eigen::Index terms = std::min<Eigen::Index>(count / 2, 6);
    const double span = times.back() - times.front();
    if (terms < 2 || span <= 0) return false;
    const Eigen::VectorXd place = (vector_of(times).array() - times.front()) / span * 2 - 1;
    const Eigen::VectorXd curve = residuals - linear_fit(powers_of(place, terms), residuals).residuals;
    const double explained = std::min(curve.squaredNorm() / residuals.squaredNorm(), 1.0);
    return boost::math::ibetac(static_cast<double>(terms) / 2, static_cast<double>(count - terms) / 2, explained) <
           2e-4;
}

/// The step of a sensor that is so coarse that it often repeats a reading, or else 0. Its rounding is orderly too.
double resolution_of(const Eigen::VectorXd& values) {
    const Eigen::ArrayXd steps = (values.tail(values.size() - 1) - values.head(values.size() - 1)).cwiseAbs();
    const bool repeats = (steps == 0).count() >= 3 && (steps > 0).count() >= 3;
    return repeats ? (steps > 0).select(steps, steps.maxCoeff()).minCoeff() : 0;
}

}  // namespace

bool has_pattern(std::span<const double> times, const Eigen::VectorXd& values, const Eigen::VectorXd& residuals) {
    const double scatter = residuals.norm() / std::sqrt(residuals.size());
    if (!std::isfinite(scatter) || scatter <= finest_measurement * values.norm() / std::sqrt(values.size()))
        return false;
    if (residuals.lpNorm<Eigen::Infinity>() < resolution_of(values)) return false;
    return neighbours_agree(residuals) || follows_a_curve(times, residuals);
}

}  // namespace spinlab
