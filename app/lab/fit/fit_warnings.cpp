#include "app/lab/fit/fit_warnings.hpp"

#include <algorithm>

#include "app/lab/fit/fit_text.hpp"
#include "app/lab/fit/optimum.hpp"
#include "app/lab/fit/outliers.hpp"
#include "app/lab/models/lab_models.hpp"
#include "app/lessons/recording/quantities.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab {
namespace {

using Sentences = std::vector<std::string>;

void warn_of_each(const FitProblem& problem, const Eigen::VectorXd& x, const FitErrors& errors, FitResult& result) {
    Sentences& warnings = result.warnings;
    for (Eigen::Index i = 0; i < x.size(); ++i) {
        const Unknown& unknown = problem.unknowns()[i];
        const Estimate& estimate = unknown.estimate;
        if (std::ranges::count(result.estimates, estimate.name, &Estimate::name) == 0) continue;
        if (errors.knowledge[i] == Knowledge::undetermined) {
            warnings.push_back(
                i18n("The data cannot determine %1: very different values fit just as well.", {problem.name_of(i)}));
        }
        if (unknown.setting && errors.has_effect(i) && problem.is_on_limit(x, i)) {
            warnings.push_back(i18n(
                "%1 ends on its limit, at %2, so this is no measured value. Check the units and the other settings.",
                {problem.name_of(i), with_unit(brief(x[i], 4), estimate.unit)}));
        }
    }
}

void warn_of_trades(const FitProblem& problem, const FitErrors& errors, FitResult& result) {
    Sentences& warnings = result.warnings;
    const auto name = [&](Eigen::Index i) -> std::string_view { return problem.name_of(i); };
    const auto is_asked = [&](Eigen::Index i) {
        return std::ranges::count(result.estimates, problem.unknowns()[i].estimate.name, &Estimate::name) > 0;
    };
    const auto is_known = [&](Eigen::Index i) {
        return is_asked(i) && errors.has_effect(i) && errors.knowledge[i] != Knowledge::traded;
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
    if (traded.size() < 2 ||
        std::ranges::all_of(result.estimates, [](const Estimate& each) { return each.standard_error.has_value(); }))
        return;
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
            if (!unknown.setting || unknown.is_of_the_start || errors.knowledge[i] != Knowledge::determined) continue;
            if (std::abs(rival[i] - x[i]) < 10 * errors.standard_error(i)) continue;
            if (problem.residuals(rival).squaredNorm() > level) break;
            warnings.push_back(i18n("Another solution, with %1 = %2, fits just as well.",
                                    {problem.name_of(i), with_unit(brief(rival[i], 4), unknown.estimate.unit)}));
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
        const double span = points.range();
        const double model_span = model.maxCoeff() - model.minCoeff();
        if (model_span < 1e-6 * span || span < 10 * model_span || !points.has_pattern(residuals)) continue;
        warnings.push_back(i18n("The data for %1 span %2, but the model only %3. Is their unit right?",
                                {problem.name_of(points), with_unit(rounded(span), points.column.unit),
                                 with_unit(rounded(model_span), points.column.unit)}));
    }
}

/// From a ring's 1 to a solid ball's 2.5.
void warn_of_shapes(const FitProblem& problem, FitResult& result) {
    for (Eigen::Index i = 0; i < std::ssize(result.estimates); ++i) {
        const Estimate& estimate = result.estimates[i];
        const Setting* setting = result.settings.topic().find_setting(estimate.name);
        if (!setting || !setting->symbol.starts_with("β") || !estimate.standard_error) continue;
        const double slack = 3 * *estimate.standard_error + 1e-6;
        // The data tell 1/β, whose errors are the even ones where β is large.
        if ((1 + slack / estimate.value) / estimate.value < 1 / 2.5) {
            result.warnings.push_back(
                i18n("No ordinary body has %1 = %2: a solid ball has 2.5, and only a heavy core gives more. "
                     "Check the fixed settings. Or it did not roll: a body that slides acts as if its β were very "
                     "large, and its friction shows as rolling resistance.",
                     {problem.name_of(i), rounded(estimate.value)}));
        } else if (estimate.value + slack < 1) {
            result.warnings.push_back(
                i18n("No ordinary body has %1 = %2: a ring has 1, and only a body that rolls on an axle or in a groove "
                     "has less. Check the fixed settings, and allow for losses.",
                     {problem.name_of(i), rounded(estimate.value)}));
        }
    }
}

std::string time_of_row(const Recording& recording, std::size_t row) {
    return file_time(recording.table->columns[recording.time].values[row], recording);
}

/// The model starts from rest and fits badly, while the data are in full motion from their first point on.
void warn_of_motion_at_start(FitProblem& problem, const Eigen::VectorXd& x, Sentences& warnings) {
    const FitPoints& points = problem.matches().front();
    const Eigen::Index step = std::max<Eigen::Index>(points.count() / 40, 2);
    const double scatter = points.sigma * problem.residuals(x).head(points.count()).norm() / std::sqrt(points.count());
    if (points.count() < 4 * step || scatter < points.range() / 50 || !launch_of(problem.settings_at(x)).isZero(0))
        return;
    const Eigen::Index count = points.count() - step;
    const Eigen::ArrayXd speeds =
        (is_position(points.column.unit) ? (points.values.tail(count) - points.values.head(count)).eval()
                                         : points.values)
            .cwiseAbs();
    if (speeds[0] < speeds.maxCoeff() / 2) return;
    warnings.push_back(
        i18n("The model starts from rest, but the data start in full motion. Fit the launch velocity too if "
             "the model has one, or begin the stretch where the body is at rest or turns round."));
}

void suggest_models(const FitProblem& problem, FitResult& result) {
    const std::vector<const LabModel*> models = models_for(result.recording);
    const LabModel* own = lab_model_of(result.settings.topic());
    if (models.empty() || !own || std::ranges::count(models, own) > 0) return;
    const std::string_view name = models.front()->scene;
    result.warnings.push_back(i18n("The model “%1” may suit these data better.",
                                   {problem.wording() == Wording::names ? name : topic_named(name).title}));
}

void warn_of_outliers(const FitProblem& problem, const Outliers& outliers, FitResult& result) {
    const Recording& recording = result.recording;
    for (const Outliers::Point& point : outliers.points) {
        const FitPoints& points = problem.matches()[point.match];
        const std::size_t row = points.series.rows[point.index];
        if (std::ranges::count(result.outliers, row) > 0) continue;
        result.outliers.push_back(row);
        result.warnings.push_back(
            i18n("The point on line %1, at %2, is an outlier: it lies %3 off the curve of the others. "
                 "If it is a mistake, leave it out.",
                 {std::to_string(recording.table->lines[row]), time_of_row(recording, row),
                  with_unit(rounded(point.distance, 2), points.column.unit)}));
    }
}

void warn_of_matches(FitProblem& problem, const Eigen::VectorXd& x, const Outliers& outliers, FitResult& result) {
    Sentences& warnings = result.warnings;
    bool has_pattern = false;
    for (std::size_t match = 0; const FitPoints& points : problem.matches()) {
        if (const auto end = early_end(problem, x, match++)) {
            warnings.push_back(
                i18n("The model's %1 ends %2 s after its start, but the data go on to %3 s. The fit carried "
                     "its curve on. Shorten the stretch, or give the scene more room.",
                     {problem.name_of(points), rounded(*end), rounded(points.times.back() - problem.shift(x))}));
        }
        if (!points.has_pattern(outliers.residuals)) continue;

        Eigen::Index worst = 0;
        const double largest = outliers.residuals.segment(points.first, points.count()).cwiseAbs().maxCoeff(&worst);
        // A large outlier drags the whole curve, and what it leaves behind is only known roughly.
        const auto explains = [&](const Outliers::Point& point) {
            return point.distance > 20 * largest * points.sigma;
        };
        if (std::ranges::any_of(outliers.points, explains)) continue;
        has_pattern = true;
        warnings.push_back(
            i18n("The residuals of %1 have a pattern, of up to %2 at %3. At that level the model does not describe "
                 "the experiment, and the standard errors are too small. Check the stretch, the zeros and the unit.",
                 {problem.name_of(points), with_unit(rounded(largest * points.sigma, 2), points.column.unit),
                  time_of_row(result.recording, points.series.rows[points.series.begin + worst * points.bunch])}));
    }
    if (!has_pattern) return;
    warn_of_motion_at_start(problem, x, warnings);
    suggest_models(problem, result);
}

}  // namespace

void add_warnings(FitProblem& problem, const std::vector<Eigen::VectorXd>& minima, const Eigen::VectorXd& x,
                  const FitErrors& errors, FitResult& result) {
    const Outliers outliers = outliers_in(problem, errors);
    warn_of_units(problem, x, result.warnings);
    const auto is_patterned = [&](const FitPoints& points) { return points.has_pattern(errors.residuals); };
    if (const auto landing = early_landing(problem, x);
        landing && (!outliers.points.empty() || std::ranges::any_of(problem.matches(), is_patterned)))
        result.warnings.push_back(i18n(
            "The model's weight lands %1 s after the start, within the data. Check its drop.", {rounded(*landing)}));
    else
        warn_of_outliers(problem, outliers, result);
    warn_of_each(problem, x, errors, result);
    warn_of_shapes(problem, result);
    warn_of_trades(problem, errors, result);
    warn_of_rivals(problem, minima, errors, result.warnings);
    warn_of_matches(problem, x, outliers, result);
    const Run& fitted = problem.run_at(x);
    for (std::string& warning : fitted.warnings()) result.warnings.push_back(std::move(warning));
    if (std::string stop = fitted.early_stop(); !stop.empty()) result.warnings.push_back(std::move(stop));
}

}  // namespace spinlab
