#include "app/lab/fit/outliers.hpp"

#include <Eigen/QR>
#include <algorithm>
#include <boost/math/special_functions/beta.hpp>

#include "app/lab/analysis/pattern.hpp"

namespace spinlab {
namespace {

/// The fit near its minimum, where it is linear, so that points can be taken out without a new run.
struct ThinnedFit {
    Eigen::MatrixXd slopes;
    Eigen::VectorXd values;
    Eigen::VectorXd residuals;
    /// How much of its own value a point's fitted value follows.
    Eigen::VectorXd leverage;
    std::vector<Eigen::Index> removed;

    void refit() {
        const Eigen::ArrayXd lengths = slopes.colwise().norm();
        Eigen::ColPivHouseholderQR<Eigen::MatrixXd> factors(
            slopes * (lengths > 0).select(lengths.inverse(), 0).matrix().asDiagonal());
        factors.setThreshold(1e-4);
        const Eigen::MatrixXd basis = factors.householderQ() * Eigen::MatrixXd::Identity(slopes.rows(), factors.rank());
        residuals = values - basis * (basis.transpose() * values);
        leverage = basis.rowwise().squaredNorm();
    }
    void remove(Eigen::Index point) {
        slopes.row(point).setZero();
        values[point] = 0;
        removed.push_back(point);
        refit();
    }
};

// Taking out a point lowers the squares by r² / (1 − leverage). For noise, the share of the squares that this is has
// the distribution Beta(1/2, f/2), with f degrees of freedom left. Several outliers hide each other, so the search goes
// on past one that does not stand out yet (Rosner's method).
ThinnedFit without_far_points(ThinnedFit fit, const FitPoints& points) {
    ThinnedFit significant = fit;
    const Eigen::Index spare = points.count() - fit.slopes.cols();
    for (Eigen::Index gone = 1; gone <= std::min<Eigen::Index>((spare - 1) / 4, 10); ++gone) {
        const Eigen::ArrayXd residuals = fit.residuals.segment(points.first, points.count());
        const Eigen::ArrayXd kept = 1 - fit.leverage.segment(points.first, points.count()).array();
        const double squares = residuals.square().sum();
        if (!(points.sigma * std::sqrt(squares) > finest_measurement * points.size * std::sqrt(points.count()))) break;
        Eigen::Index farthest = 0;
        const double gain = (residuals.square() / kept.max(1e-3)).maxCoeff(&farthest);
        fit.remove(points.first + farthest);
        const double odds =
            boost::math::ibetac(0.5, static_cast<double>(spare - gone) / 2, std::min(gain / squares, 1.0));
        if (odds * static_cast<double>(points.count()) < 1e-3) significant = fit;
    }
    return significant;
}

/// More in a row are a stretch that the model does not describe.
bool is_in_long_run(const std::vector<Eigen::Index>& removed, Eigen::Index point) {
    return std::ranges::count_if(removed, [&](Eigen::Index other) { return std::abs(other - point) <= 3; }) > 3;
}

/// Of a bunch of points, the one that is farthest from their mean.
std::size_t odd_one_in(const FitPoints& points, Eigen::Index bunch) {
    const auto first =
        points.series.values.begin() + static_cast<std::ptrdiff_t>(points.series.begin + bunch * points.bunch);
    const auto is_nearer = [mean = points.values[bunch]](double one, double other) {
        return std::abs(one - mean) < std::abs(other - mean);
    };
    return std::max_element(first, first + static_cast<std::ptrdiff_t>(points.bunch), is_nearer) -
           points.series.values.begin();
}

}  // namespace

Outliers outliers_in(const FitProblem& problem, const FitErrors& errors) {
    ThinnedFit fit{errors.slopes, errors.residuals};
    Outliers found{.residuals = errors.residuals};
    if (!fit.slopes.allFinite() || !fit.values.allFinite()) return found;
    fit.refit();
    for (std::size_t match = 0; match < problem.matches().size(); ++match) {
        const FitPoints& points = problem.matches()[match];
        fit.removed.clear();
        ThinnedFit thinned = without_far_points(fit, points);
        std::ranges::sort(thinned.removed);
        const auto is_no_outlier = [&](Eigen::Index point) { return is_in_long_run(thinned.removed, point); };
        if (thinned.removed.empty() || std::ranges::any_of(thinned.removed, is_no_outlier)) continue;
        const Eigen::VectorXd change = thinned.slopes.completeOrthogonalDecomposition().solve(thinned.values);
        for (const Eigen::Index point : thinned.removed) {
            const double distance = (errors.residuals[point] - errors.slopes.row(point).dot(change)) * points.sigma;
            found.points.push_back({match, odd_one_in(points, point - points.first),
                                    std::abs(distance) * static_cast<double>(points.bunch)});
        }
        fit = std::move(thinned);
        found.residuals = fit.residuals;
    }
    return found;
}

}  // namespace spinlab
