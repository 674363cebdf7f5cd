#include "app/core/lab/fit_warnings.hpp"

#include <algorithm>

#include "app/core/lab/fit_pattern.hpp"
#include "language/text.hpp"
#include "language/typed_text.hpp"

namespace spinlab {
namespace {

using Sentences = std::vector<std::string>;

void warn_of_each(const FitProblem& problem, const Eigen::VectorXd& x, const FitErrors& errors, Sentences& warnings) {
    for (Eigen::Index i = 0; i < x.size(); ++i) {
        const Unknown& unknown = problem.unknowns()[i];
        const Estimate& estimate = unknown.estimate;
        if (errors.knowledge[i] == Knowledge::undetermined) {
            warnings.push_back(
                i18n("The data cannot determine %1: very different values fit just as well.", {estimate.name}));
        }
        if (unknown.setting && errors.has_effect(i) && problem.is_on_limit(x, i)) {
            warnings.push_back(i18n(
                "%1 ends on its limit, at %2, so this is no measured value. Check the units and the other settings.",
                {estimate.name, with_unit(brief(x[i], 4), estimate.unit)}));
        }
    }
}

void warn_of_trades(const FitProblem& problem, const FitErrors& errors, Sentences& warnings) {
    const auto name = [&](Eigen::Index i) -> std::string_view { return problem.unknowns()[i].estimate.name; };
    const auto is_known = [&](Eigen::Index i) {
        return errors.has_effect(i) && errors.knowledge[i] != Knowledge::traded;
    };
    std::vector<std::string_view> traded;
    for (Eigen::Index i = 0; i < errors.covariance.rows(); ++i) {
        if (errors.knowledge[i] == Knowledge::traded) traded.push_back(name(i));
        for (Eigen::Index k = 0; k < i; ++k) {
            if (!is_known(i) || !is_known(k)) continue;
            const double correlation = errors.covariance(i, k) / errors.standard_error(i) / errors.standard_error(k);
            if (std::abs(correlation) < 0.99) continue;
            warnings.push_back(
                i18n("%1 and %2 nearly trade off (correlation %3). Measuring one of them would sharpen the other.",
                     {name(k), name(i), rounded(correlation, 4)}));
        }
    }
    if (traded.size() < 2) return;
    warnings.push_back(
        i18n("%1 and %2 trade off: the data cannot determine them apart. Measure one of them, and hold it fixed.",
             {listed(std::span(traded).first(traded.size() - 1)), traded.back()}));
}

void warn_of_rivals(FitProblem& problem, const std::vector<Eigen::VectorXd>& minima, const FitErrors& errors,
                    Sentences& warnings) {
    const Eigen::VectorXd& x = minima.front();
    const double level = problem.residuals(x).squaredNorm() + errors.chance;
    for (const Eigen::VectorXd& rival : std::span(minima).subspan(1)) {
        for (Eigen::Index i = 0; i < x.size(); ++i) {
            const Unknown& unknown = problem.unknowns()[i];
            if (!unknown.setting || errors.knowledge[i] != Knowledge::determined) continue;
            if (std::abs(rival[i] - x[i]) < 10 * errors.standard_error(i)) continue;
            if (problem.residuals(rival).squaredNorm() > level) break;
            warnings.push_back(i18n("Another solution, with %1 = %2, fits just as well.",
                                    {unknown.estimate.name, with_unit(brief(rival[i], 4), unknown.estimate.unit)}));
            return;
        }
    }
}

/// A model that can come nowhere near the data mostly means centimetres that were taken for metres.
void warn_of_units(FitProblem& problem, const Eigen::VectorXd& x, Sentences& warnings) {
    const Eigen::VectorXd residuals = problem.residuals(x);
    for (const FitPoints& points : problem.matches()) {
        const Eigen::VectorXd missed = residuals.segment(points.first, points.count()) * points.sigma;
        const Eigen::VectorXd model = points.values - missed;
        const double span = points.values.maxCoeff() - points.values.minCoeff();
        const double model_span = model.maxCoeff() - model.minCoeff();
        if (model_span < 1e-6 * span || span < 10 * model_span || !has_pattern(points, residuals)) continue;
        warnings.push_back(i18n("The data for %1 span %2, but the model only %3. Is their unit right?",
                                {points.column.name, with_unit(rounded(span), points.column.unit),
                                 with_unit(rounded(model_span), points.column.unit)}));
    }
}

void warn_of_matches(FitProblem& problem, const Eigen::VectorXd& x, const FitErrors& errors, Sentences& warnings) {
    for (std::size_t match = 0; const FitPoints& points : problem.matches()) {
        const double end = problem.curve_at(x, match++).end();
        const double last = points.times.back() - problem.shift(x);
        if (end < last * (1 - 1e-3) && last > duration_limits.low) {
            warnings.push_back(
                i18n("The model's %1 ends %2 s after its start, but the data go on to %3 s. The fit carried "
                     "its curve on. Shorten the stretch, or give the scene more room.",
                     {points.column.name, rounded(end), rounded(last)}));
        }
        if (!has_pattern(points, errors.residuals)) continue;
        const double largest = errors.residuals.segment(points.first, points.count()).lpNorm<Eigen::Infinity>();
        warnings.push_back(
            i18n("The residuals of %1 have a pattern, of up to %2. At that level the model does not describe "
                 "the experiment, and the standard errors are too small. Check the stretch, the zeros and the unit.",
                 {points.column.name, with_unit(rounded(largest * points.sigma, 2), points.column.unit)}));
    }
}

}  // namespace

std::vector<std::string> warnings_on(FitProblem& problem, const std::vector<Eigen::VectorXd>& minima,
                                     const Eigen::VectorXd& x, const FitErrors& errors) {
    Sentences warnings;
    warn_of_units(problem, x, warnings);
    warn_of_each(problem, x, errors, warnings);
    warn_of_trades(problem, errors, warnings);
    warn_of_rivals(problem, minima, errors, warnings);
    warn_of_matches(problem, x, errors, warnings);
    if (std::string stop = problem.run_at(x).early_stop(); !stop.empty()) warnings.push_back(std::move(stop));
    return warnings;
}

}  // namespace spinlab
