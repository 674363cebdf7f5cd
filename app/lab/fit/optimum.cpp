#include "app/lab/fit/optimum.hpp"

#include <algorithm>

#include "app/lab/analysis/pattern.hpp"
#include "app/lab/fit/filmed_ground.hpp"
#include "app/lab/fit/fit_search.hpp"
#include "app/lab/models/ending_gates.hpp"
#include "app/lab/models/filmed_track.hpp"
#include "app/lab/models/lab_models.hpp"
#include "app/lessons/recording/quantities.hpp"
#include "app/lessons/recording/readings.hpp"
#include "app/lessons/typed/typed_settings.hpp"

namespace spinlab {
namespace {

Optimum attempt_at(const FitTask& task, const Progress& progress) {
    auto problem = std::make_shared<FitProblem>(task, progress);
    std::vector<Eigen::VectorXd> minima = minima_of(*problem, task.search);
    return optimum_at(task, problem, std::move(minima));
}

FitTask as_asked(const FitRequest& request) {
    FitTask task{
        on_filmed_ground(request), request.recording, request.free, {}, request.free_time_zero, {}, request.wording};
    for (std::size_t i = 0; request.free_zeros && i < request.recording.matches.size(); ++i)
        task.free_zeros.push_back(i);
    if (shapes_track(request.recording, task.settings.topic())) task.start.emplace_back(filmed_start);
    return task;
}

bool is_free(const FitTask& task, std::string_view name) {
    return std::ranges::count(task.free, name) + std::ranges::count(task.start, name) > 0;
}

/// Starting later is then the same as starting otherwise, so the data cannot tell the time of the start.
bool has_free_launch(const FitTask& task) {
    const Eigen::VectorXd launch = launch_of(task.settings);
    return std::ranges::any_of(task.settings.topic().settings, [&](const Setting& setting) {
        if (!is_free(task, setting.name)) return false;
        const double nudged = task.settings[setting.name] + likely_factor(task.settings, setting.name) *
                                                                (setting.slider.high - setting.slider.low) / 100;
        return !launch_of(moved_toward(task.settings, setting.name, nudged)).isApprox(launch, 1e-9);
    });
}

void free_zero(FitTask& task, std::size_t match) {
    std::erase(task.free_zeros, match);
    task.free_zeros.insert(std::ranges::lower_bound(task.free_zeros, match), match);
}

/// A launch has no time zero to fit, so the stretch must start with it.
void skip_wait(Recording& recording) {
    if (recording.matches.empty()) return;
    const Match& match = recording.matches.front();
    const Readings readings = counted_readings(recording, match.data);
    if (const auto push = push_time({readings.times, readings.values, is_position(si_unit_of(match.unit))}))
        recording.stretch.low = *push;
}

FitTask with_start_from_data(FitTask task, const FitRequest& request) {
    if (const LabModel* model = lab_model_of(task.settings.topic())) {
        for (const std::string_view name : model->start) {
            if (std::ranges::count(request.unset, name) == 0 || is_free(task, name)) continue;
            task.start.emplace_back(name);
        }
    }
    Recording& recording = task.recording;
    if (!recording.time_zero_is_guessed || recording.is_by_stopwatch) return task;
    const bool is_launched = has_free_launch(task);
    task.free_time_zero = task.free_time_zero || !is_launched;
    if (is_launched) skip_wait(recording);
    // What went before the stretch, such as the throw itself, is no part of the model.
    const std::vector<double> times = readings_of(recording, {recording.time}).times;
    const bool starts_anew =
        is_launched && !times.empty() && recording.stretch.low > std::max(times.front(), recording.time_zero);
    if (starts_anew) recording.time_zero = recording.stretch.low;
    for (std::size_t i = 0; const Match& match : recording.matches) {
        const bool has_moved =
            starts_anew && match.zero_source != ZeroSource::user && is_position(si_unit_of(match.unit));
        if (match.zero_source == ZeroSource::guess || has_moved) free_zero(task, i);
        ++i;
    }
    return task;
}

/// With fewer to spare, the scatter of the points would be a matter of luck.
bool has_points_for(const FitTask& task) {
    std::size_t points = 0;
    for (const Series& series : series_of(task.recording, task.settings.scene())) points += series.end - series.begin;
    return points >= task.free.size() + task.start.size() + (task.free_time_zero ? 1 : 0) + task.free_zeros.size() + 3;
}

/// The start is fitted as far as that does not keep the data from determining what was asked for.
Optimum attempt_with_start(const FitTask& asked, const FitRequest& request, const Progress& progress) {
    FitTask task = with_start_from_data(asked, request);
    if (!has_points_for(task)) return attempt_at(asked, progress);
    Optimum attempt = attempt_at(task, progress);
    if (free_wrong_zeros(task, attempt)) attempt = attempt_at(task, progress);
    if (attempt.undetermined() == 0) return attempt;
    FitTask plainer = task;
    plainer.free_time_zero = asked.free_time_zero || attempt.determines("time_zero");
    std::erase_if(plainer.free_zeros, [&](std::size_t match) {
        return asked.free_zeros.empty() && !attempt.determines(task.recording.matches[match].column + "_zero");
    });
    if (plainer.free_time_zero == task.free_time_zero && plainer.free_zeros == task.free_zeros) return attempt;
    Optimum other = attempt_at(plainer, progress);
    return other.undetermined() < attempt.undetermined() ? other : attempt;
}

/// The settings with more room and grip than the data can need, as far as nobody has chosen these.
std::vector<std::string_view> raise_limits(FitTask& task, const FitRequest& request) {
    std::vector<std::string_view> raised;
    const LabModel* model = lab_model_of(task.settings.topic());
    if (!model) return raised;
    const Recording& recording = task.recording;
    const double time = (recording.stretch.high - recording.time_zero) * size_of_unit(recording.time_unit) + 1;
    // Nothing falls farther in that time.
    const double farthest = model->room.empty() ? 0 : task.settings["g"] * time * time;
    for (const auto& [name, ample] : {std::pair(model->room, farthest), {model->grip, 10.0}}) {
        const bool is_open = std::ranges::count(request.unset, name) > 0 && !is_free(task, name);
        if (!is_open || ample <= task.settings[name] || (name == model->grip && is_free(task, "mu_s"))) continue;
        task.settings = moved_toward(task.settings, name, ample);
        raised.push_back(name);
        if (name == model->grip && std::ranges::count(request.unset, "spin") > 0 && !is_free(task, "spin"))
            task.start_rolling = model->start_rolling;
    }
    return raised;
}

/// Each raised setting goes back to its default, or to the least doubling of that which leaves the fit as it is.
void lower_limits(Optimum& optimum, const Settings& defaults) {
    const Eigen::VectorXd& x = optimum.minima.front();
    const Eigen::VectorXd residuals = FitProblem(optimum.task).residuals(x);
    const auto is_the_same = [&](const FitTask& task) {
        FitProblem problem(task);
        return (problem.residuals(x) - residuals).norm() < 1e-3 && !early_end(problem, x, 0);
    };
    std::erase_if(optimum.raised, [&](std::string_view name) {
        FitTask lower = optimum.task;
        for (int doublings = 0; doublings < 30; ++doublings) {
            const double value = std::ldexp(defaults[name], doublings);
            if (value >= optimum.task.settings[name]) break;
            lower.settings.set(name, value);
            if (lower.settings.refusal() || !is_the_same(lower)) continue;
            optimum.task = lower;
            return doublings == 0;
        }
        return false;
    });
    Optimum lowered = optimum_at(optimum.task, std::make_shared<FitProblem>(optimum.task), optimum.minima);
    lowered.raised = optimum.raised;
    optimum = std::move(lowered);
}

}  // namespace

std::ptrdiff_t Optimum::undetermined() const {
    return std::ranges::count_if(task.free, [this](const std::string& name) { return !determines(name); });
}

bool Optimum::may_be_cut_short() const { return (ends_early || !is_close()) && !lab_model_of(task.settings.topic()); }

bool Optimum::determines(std::string_view name) const {
    return std::ranges::any_of(estimates,
                               [&](const Estimate& each) { return each.name == name && each.standard_error; });
}

Optimum optimum_at(FitTask task, const std::shared_ptr<FitProblem>& problem, std::vector<Eigen::VectorXd> minima,
                   bool is_determined) {
    const Eigen::VectorXd x = minima.front();
    Optimum optimum{std::move(task), problem, std::move(minima), errors_at(*problem, x)};
    if (!is_determined) look_for_plateaus(*problem, x, optimum.errors);
    for (Eigen::Index i = 0; const Unknown& unknown : problem->unknowns()) {
        Estimate& estimate = optimum.estimates.emplace_back(unknown.estimate);
        if (optimum.errors.knowledge[i] == Knowledge::determined)
            estimate.standard_error = optimum.errors.standard_error(i);
        estimate.value = x[i++];
    }

    optimum.ends_early = early_landing(*problem, x).has_value();
    for (std::size_t i = 0; i < problem->matches().size(); ++i) {
        const FitPoints& points = problem->matches()[i];
        const Match& match = optimum.task.recording.matches[i];
        const double noise = std::max(residual_size(*problem, x, i), finest_measurement * points.size);
        const auto count = static_cast<double>(points.series.end - points.series.begin);
        optimum.misfit += 2 * count * std::log(noise / match.unit_size());
        optimum.points += count;
        optimum.miss = std::max(optimum.miss, noise / points.range());

        const std::string body = optimum.task.settings.scene().all_columns()[points.series.column].part;
        optimum.slips = optimum.slips || (!body.empty() && problem->run_at(x).time_of("slip", body));
        optimum.ends_early = optimum.ends_early || early_end(*problem, x, i);
    }
    return optimum;
}

bool free_wrong_zeros(FitTask& task, const Optimum& optimum) {
    if (!task.free_time_zero || !task.recording.time_zero_is_guessed) return false;
    const std::size_t before = task.free_zeros.size();
    for (std::size_t i = 0; i < task.recording.matches.size(); ++i) {
        if (task.recording.matches[i].zero_source == ZeroSource::zeroed_file &&
            wants_other_zero(optimum.problem->matches()[i], optimum.errors))
            free_zero(task, i);
    }
    return task.free_zeros.size() > before;
}

Optimum optimum_for(const FitRequest& request, Scope search, Detail detail, const Progress& progress) {
    FitTask task = as_asked(request);
    task.search = search;
    task.detail = std::move(detail);
    const Settings defaults = task.settings;
    Optimum attempt = attempt_with_start(task, request, progress);
    // A gate that ends the run too soon may have led the search astray, to where it no longer does.
    const auto endless = attempt.may_be_cut_short() ? without_ending_gates(defaults) : std::nullopt;
    const bool is_sound = !attempt.ends_early && !attempt.slips && attempt.undetermined() == 0;
    if (!endless && (is_sound || (search == Scope::downhill && !attempt.is_close()))) return attempt;
    const std::vector<std::string_view> raised = raise_limits(task, request);
    if (raised.empty() && !endless) return attempt;
    if (endless) task.settings = *endless;
    Optimum ample = attempt_with_start(task, request, progress);
    // A model that ends early is carried on, so it may fit as well without being as true. So may a faster launch with
    // no spin, whose skid is over before the points can show it.
    const bool wins_a_tie = attempt.ends_early || (task.start_rolling && is_free(task, "v0"));
    if (ample.misfit > attempt.misfit + (wins_a_tie ? 1 : -1) * ample.errors.chance) return attempt;
    ample.raised = raised;
    ample.passes_gates = endless.has_value();
    if (!raised.empty()) lower_limits(ample, defaults);
    return ample;
}

// Where points were bunched, the model runs straight from one bunch to the next.
double residual_size(FitProblem& problem, const Eigen::VectorXd& x, std::size_t match) {
    const FitPoints& points = problem.matches()[match];
    const Series& series = points.series;
    const ModelCurve& curve = problem.curve_at(x, match);
    const double start = problem.shift(x);
    const double zero = problem.shift(x, match);
    double sum = 0;
    for (std::size_t first = series.begin; first < series.end; first += points.bunch) {
        const std::size_t last = std::min(first + points.bunch, series.end) - 1;
        const double span = series.times[last] - series.times[first];
        const double from = curve.at(series.times[first] - start);
        const double slope = span > 0 ? (curve.at(series.times[last] - start) - from) / span : 0;
        for (std::size_t i = first; i <= last; ++i)
            sum += std::pow(series.values[i] - zero - from - slope * (series.times[i] - series.times[first]), 2);
    }
    return std::sqrt(sum / static_cast<double>(series.end - series.begin));
}

std::optional<double> early_landing(FitProblem& problem, const Eigen::VectorXd& x) {
    const Run& motion = problem.run_at(x);
    const LabModel* model = lab_model_of(motion.scene());
    const auto landing = model && !model->room.empty() ? motion.time_of("land") : std::nullopt;
    return landing && *landing < problem.last_time() - problem.shift(x) ? landing : std::nullopt;
}

std::optional<double> early_end(FitProblem& problem, const Eigen::VectorXd& x, std::size_t match) {
    const double end = problem.curve_at(x, match).end();
    const double last = problem.matches()[match].times.back() - problem.shift(x);
    return end < last * (1 - 1e-3) && last > duration_limits.low ? std::optional(end) : std::nullopt;
}

}  // namespace spinlab
