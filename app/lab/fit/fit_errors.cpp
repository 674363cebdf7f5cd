#include "app/lab/fit/fit_errors.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <array>
#include "app/lab/analysis/pattern.hpp"

namespace spinlab {
namespace {

/// (JᵀJ)⁻¹ over the directions in which the residuals change. Whatever has a component in another direction is not
/// known.
FitErrors linear_errors(const Eigen::MatrixXd& slopes) {
    const Eigen::Index count = slopes.cols();
    const Eigen::ArrayXd lengths = slopes.colwise().norm();
    const Eigen::VectorXd scale = (lengths > 0).select(lengths.inverse(), 0);
    const Eigen::MatrixXd scaled = slopes * scale.asDiagonal();
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> axes(scaled.transpose() * scaled);
    FitErrors errors{std::vector(count, Knowledge::determined), Eigen::MatrixXd::Zero(count, count)};
    for (Eigen::Index k = 0; k < count; ++k) {
        const Eigen::VectorXd axis = axes.eigenvectors().col(k);
        // Finite differences are good to about 1e-5, which is squared here.
        if (axes.eigenvalues()[k] > 1e-8) {
            const Eigen::VectorXd unscaled = axis.cwiseProduct(scale);
            errors.covariance += unscaled * unscaled.transpose() / axes.eigenvalues()[k];
            continue;
        }
        for (Eigen::Index i = 0; i < count; ++i) {
            if (std::abs(axis[i]) > 0.01)
                errors.knowledge[i] = lengths[i] > 0 ? Knowledge::traded : Knowledge::undetermined;
        }
    }
    return errors;
}

Eigen::VectorXd ones_for(const FitPoints& points, Eigen::Index count) {
    Eigen::VectorXd ones = Eigen::VectorXd::Zero(count);
    ones.segment(points.first, points.count()).setOnes();
    return ones;
}

/// An error in a zero moves all of its points alike. The fit follows some of that, and leaves the rest as a residual.
Eigen::VectorXd without_errors_of_zeros(const FitProblem& problem, const Eigen::MatrixXd& slopes,
                                        Eigen::VectorXd residuals) {
    const Eigen::MatrixXd covariance = linear_errors(slopes).covariance;
    for (const FitPoints& points : problem.matches()) {
        if (!points.zero_is_a_reading || points.count() < slopes.cols() + 4) continue;
        const Eigen::VectorXd ones = ones_for(points, problem.count());
        const Eigen::VectorXd rest = ones - slopes * (covariance * (slopes.transpose() * ones));
        if (rest.norm() > 1e-3) residuals -= rest * rest.dot(residuals) / rest.squaredNorm();
    }
    return residuals;
}

/// Ten standard errors away, the squared residuals should have risen by 100. They have not if a plateau is near, as
/// when noise alone has put μ just below what rolling needs.
bool has_plateau(FitProblem& problem, const Eigen::VectorXd& x, const FitErrors& errors, Eigen::Index unknown,
                 double level) {
    const double error = errors.standard_error(unknown);
    if (!(error < std::max(problem.unknowns()[unknown].width(), std::abs(x[unknown])))) return true;
    if (!problem.unknowns()[unknown].setting) return false;
    return std::ranges::any_of(std::array{-10.0, 10.0}, [&](double distance) {
        const Eigen::VectorXd far = problem.possible(x + distance * errors.covariance.col(unknown) / error);
        return std::abs(far[unknown] - x[unknown]) > 9 * error && problem.residuals(far).squaredNorm() < level;
    });
}

}  // namespace

bool wants_other_zero(const FitPoints& points, const FitErrors& errors) {
    const Eigen::VectorXd ones = ones_for(points, errors.residuals.size());
    const Eigen::VectorXd rest = ones + errors.slopes * (errors.response * ones);
    const Eigen::Index freedom = errors.slopes.rows() - errors.slopes.cols() - 1;
    const double squares = errors.residuals.squaredNorm();
    if (rest.norm() < 1e-3 || freedom < 3 || points.sigma < finest_measurement * points.size) return false;
    const double gain = std::pow(rest.dot(errors.residuals), 2) / rest.squaredNorm();
    return gain * static_cast<double>(freedom) > errors.chance * (squares - gain);
}

FitErrors errors_at(FitProblem& problem, const Eigen::VectorXd& x) {
    Eigen::VectorXd residuals = problem.residuals(x);
    Eigen::MatrixXd slopes = problem.jacobian(x, residuals);
    const Eigen::Index fitted = (slopes.colwise().norm().array() > 0).count();
    const Eigen::Index readings = std::ranges::count(problem.matches(), true, &FitPoints::zero_is_a_reading);
    std::vector<double> old_sigmas;
    for (const FitPoints& points : problem.matches()) old_sigmas.push_back(points.sigma);
    problem.reweigh(without_errors_of_zeros(problem, slopes, residuals), fitted + readings);
    for (std::size_t i = 0; const FitPoints& points : problem.matches())
        slopes.middleRows(points.first, points.count()) *= old_sigmas[i++] / points.sigma;

    FitErrors errors = linear_errors(slopes);
    errors.residuals = without_errors_of_zeros(problem, slopes, problem.residuals(x));
    // Three standard deviations, and a little more where few points tell the scatter.
    errors.chance = 9 * (1 + 4 / static_cast<double>(problem.count() - fitted));
    errors.response = -errors.covariance * slopes.transpose();
    errors.slopes = slopes;
    for (const FitPoints& points : problem.matches()) {
        if (!points.zero_is_a_reading) continue;
        const Eigen::VectorXd moved = errors.response * ones_for(points, problem.count());
        errors.covariance += static_cast<double>(points.bunch) * moved * moved.transpose();
    }
    return errors;
}

void look_for_plateaus(FitProblem& problem, const Eigen::VectorXd& x, FitErrors& errors) {
    const double level = problem.residuals(x).squaredNorm() + errors.chance;
    for (Eigen::Index i = 0; i < x.size(); ++i) {
        if (errors.knowledge[i] == Knowledge::determined && has_plateau(problem, x, errors, i, level))
            errors.knowledge[i] = Knowledge::undetermined;
    }
}

}  // namespace spinlab
