#include "app/lab/fit/propagation.hpp"

#include <algorithm>

#include <Eigen/Cholesky>
#include "scenes/language/text.hpp"

namespace spinlab {
namespace {

/// About the axis that a body in the picture's plane turns about.
Eigen::VectorXd inertias_of(const std::vector<RigidBody>& bodies) {
    Eigen::VectorXd inertias(bodies.size());
    std::ranges::transform(bodies, inertias.begin(), [](const RigidBody& body) { return body.inertia(1, 1); });
    return inertias;
}

/// Whether fitting it means to find out how a mass is spread.
bool tells_inertia(const Topic& topic, const Setting& setting) {
    const bool is_mass_of_wheel =
        setting.name.ends_with("_mass") && topic.find_setting(setting.name.substr(0, setting.name.size() - 4) + "beta");
    return setting.symbol.starts_with("β") || is_mass_of_wheel;
}

}  // namespace

Propagation::Propagation(FitProblem& problem, const Eigen::VectorXd& x, const FitErrors& errors)
    : problem_(problem), x_(x), errors_(errors), residuals_(problem.residuals(x)) {
    for (Eigen::Index i = 0; const Unknown& unknown : problem.unknowns()) {
        Estimate& estimate = estimates_.emplace_back(unknown.estimate);
        if (errors.knowledge[i] == Knowledge::determined) estimate.standard_error = errors.standard_error(i);
        estimate.value = x[i++];
    }
    add_inertias(problem);
}

void Propagation::add_inertias(FitProblem& problem) {
    const std::vector<RigidBody> bodies = bodies_at_start(problem.settings_at(x_));
    inertias_ = inertias_of(bodies);
    inertia_slopes_.setZero(inertias_.size(), x_.size());
    for (Eigen::Index i = 0; i < x_.size(); ++i) {
        const Unknown& unknown = problem.unknowns()[i];
        const double step = unknown.step_at(x_[i]);
        if (!unknown.setting || !problem.can_move(x_, i, step)) continue;
        const Settings moved = problem.settings_at(x_ + step * Eigen::VectorXd::Unit(x_.size(), i));
        inertia_slopes_.col(i) = (inertias_of(bodies_at_start(moved)) - inertias_) / step;
    }
    const Scene& scene = problem.run_at(x_).scene();
    for (Eigen::Index body = 0; body < inertias_.size(); ++body) {
        const Eigen::VectorXd slopes = inertia_slopes_.row(body);
        bool is_sought = false;
        bool is_known = true;
        for (Eigen::Index i = 0; i < x_.size(); ++i) {
            if (slopes[i] == 0) continue;
            is_sought = is_sought || tells_inertia(scene, *problem.unknowns()[i].setting);
            is_known = is_known && errors_.knowledge[i] == Knowledge::determined;
        }
        if (!is_sought || !is_known) continue;
        bodies_.push_back(body);
        estimates_.push_back({bodies[body].name + "_inertia", i18n("%1: moment of inertia I", {bodies[body].label}),
                              "kg m²", inertias_[body], std::sqrt(slopes.dot(errors_.covariance * slopes))});
    }
}

Eigen::VectorXd Propagation::change_of_residuals(FitProblem& other, const Eigen::VectorXd& x) const {
    Eigen::VectorXd residuals = other.residuals(x);
    for (std::size_t i = 0; const FitPoints& points : other.matches())
        residuals.segment(points.first, points.count()) *= points.sigma / problem_.matches()[i++].sigma;
    return residuals - residuals_;
}

// The columns of D are what one standard error of each variant leaves after a new fit. The likeliest mix a of them
// makes |r − D a|² + |a|² least.
Eigen::VectorXd Propagation::unexplained_by(std::span<const FitTask> variants) const {
    Eigen::MatrixXd left(residuals_.size(), variants.size());
    for (Eigen::Index i = 0; const FitTask& variant : variants) {
        FitProblem other(variant);
        const Eigen::VectorXd change = change_of_residuals(other, other.possible(x_)) / share;
        left.col(i++) = change + errors_.slopes * (errors_.response * change);
    }
    const Eigen::MatrixXd moments = left.transpose() * left + Eigen::MatrixXd::Identity(left.cols(), left.cols());
    return errors_.residuals - left * moments.llt().solve(left.transpose() * errors_.residuals);
}

Eigen::VectorXd Propagation::change_for(const FitTask& variant) const {
    FitProblem other(variant);
    const Eigen::VectorXd x = other.possible(x_);
    Eigen::VectorXd change(estimates_.size());
    change.head(x.size()) = errors_.response * change_of_residuals(other, x) + x - x_;
    const Eigen::VectorXd inertias = inertias_of(other.run_at(x).picture(0, 0).bodies) - inertias_ +
                                     inertia_slopes_ * (change.head(x.size()) + x_ - x);
    change.tail(std::ssize(bodies_)) = inertias(bodies_);
    return change;
}

}  // namespace spinlab
