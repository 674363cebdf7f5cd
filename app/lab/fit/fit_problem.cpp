#include "app/lab/fit/fit_problem.hpp"

#include <algorithm>
#include <utility>

#include "app/lab/analysis/pattern.hpp"
#include "app/lab/models/lab_models.hpp"
#include "app/lessons/recording/quantities.hpp"
#include "app/lessons/recording/readings.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "engine/numerics/parallel.hpp"
#include "scenes/kit/kit.hpp"
#include "scenes/language/text.hpp"

namespace spinlab {
namespace {

constexpr double largest_reading = 1e50;
constexpr std::int64_t least_effort_allowed = 30'000;

// A bunch must be short beside a swing or a bounce, or its mean would hide them.
std::size_t bunch_for(const Series& series, const Column& column, std::size_t most_points) {
    constexpr double bunches_between_turns = 40;
    const std::span times = series.counted_times();
    std::size_t bunch = (times.size() + most_points - 1) / most_points;
    if (bunch == 1) return 1;
    const std::vector<double> turns = turning_times({times, series.counted_values(), is_position(column.unit)});
    for (std::size_t i = 1; i < turns.size(); ++i) {
        const auto between = std::ranges::lower_bound(times, turns[i]) - std::ranges::lower_bound(times, turns[i - 1]);
        bunch = std::min(bunch, 1 + static_cast<std::size_t>(static_cast<double>(between) / bunches_between_turns));
    }
    return bunch;
}

FitPoints points_of(Series series, const Column& column, const Match& match, const std::string& name,
                    std::size_t most_points) {
    if (series.column == 0 || !column.words.empty())
        throw InputError(i18n("%1 cannot be fitted. Match a column of measured numbers", {column.name}));
    const std::size_t count = series.end - series.begin;
    if (count == 0) throw InputError(i18n("%1 has no points in the stretch that counts", {in_quotes(name)}));
    FitPoints points{.column = column, .bunch = bunch_for(series, column, most_points)};
    points.values.resize(static_cast<Eigen::Index>(count / points.bunch));
    for (Eigen::Index i = 0; i < points.count(); ++i) {
        const auto bunch_of = [&](const std::vector<double>& all) {
            return Eigen::Map<const Eigen::ArrayXd>(&all[series.begin + i * points.bunch],
                                                    static_cast<Eigen::Index>(points.bunch));
        };
        points.times.push_back(bunch_of(series.times).mean());
        points.spreads.push_back(std::sqrt((bunch_of(series.times) - points.times.back()).square().mean()));
        points.values[i] = bunch_of(series.values).mean();
    }
    if (!(points.values.array().abs() < largest_reading).all() || !(points.times.front() > -largest_reading))
        throw InputError(i18n("%1 has a value or a time beyond %2", {in_quotes(name), brief(largest_reading)}));
    const double size = points.values.norm() / std::sqrt(points.count());
    if (size > 1 / largest_reading) points.size = size;
    const std::span values(points.values.data(), points.times.size());
    points.sigma = std::max(scatter_of(points.times, values), points.size / 1000);
    const std::size_t start = std::ranges::lower_bound(series.times, 0.0) - series.times.begin();
    points.zero_is_a_reading = is_position(column.unit) && (match.zero != 0 || match.data.with) &&
                               start < series.values.size() && series.values[start] == 0;
    points.series = std::move(series);
    return points;
}

Eigen::VectorXd values_at(const std::vector<FitPoints>& matches, const std::vector<ModelCurve>& curves, double start,
                          double horizon) {
    Eigen::VectorXd values = Eigen::VectorXd::Zero(matches.back().first + matches.back().count());
    ModelCurve::LastRow row;
    ModelCurve::LastRow later_row;
    const Eigen::Index longest = std::ranges::max_element(matches, {}, &FitPoints::count)->count();
    for (Eigen::Index i = 0; i < longest; ++i) {
        for (std::size_t match = 0; match < matches.size(); ++match) {
            const FitPoints& points = matches[match];
            if (i >= points.count() || points.times[i] > horizon) continue;
            // The model is averaged as the data were. Two times with the bunch's mean and spread do that for a cubic.
            const double t = points.times[i] - start;
            const double spread = points.spreads[i];
            double& value = values[points.first + i] = curves[match].at(t - spread, row);
            if (spread > 0) value = (value + curves[match].at(t + spread, later_row)) / 2;
        }
    }
    return values;
}

Unknown free_setting(const Settings& settings, const Setting& setting) {
    if (!setting.choices.empty() || setting.whole)
        throw InputError(i18n("%1 has no values in between, so it cannot be fitted", {setting.name}));
    const double factor = likely_factor(settings, setting.name);
    Unknown unknown{estimate_of(setting, 0),
                    &setting,
                    {},
                    setting.limits,
                    {factor * setting.slider.low, factor * setting.slider.high}};
    // A mechanism's slider has no limits, but its parts mostly refuse a value below 0. Knowing that saves many tries.
    Settings negative = settings;
    negative.set(setting.name, -1e-9 * unknown.width());
    if (unknown.limits.low < 0 && settings[setting.name] >= 0 && negative.refusal()) unknown.limits.low = 0;
    // What a lab is done to find is a size, even where its sign would only turn the motion round.
    const LabModel* model = lab_model_of(settings.topic());
    if (model && std::ranges::count(model->unknowns, setting.name) > 0)
        unknown.limits.low = std::max(unknown.limits.low, 0.0);
    // Data that a model cannot explain may draw a drag or a stiffness up without end, and each run takes ever longer.
    unknown.limits.high =
        std::min(unknown.limits.high, 1e4 * std::max(unknown.width(), std::abs(settings[setting.name])));
    if (unknown.limits.low == 0 && setting.symbol.starts_with("β")) unknown.limits = kit::ball_beta().limits;
    return unknown;
}

}  // namespace

std::vector<RigidBody> bodies_at_start(Settings settings) {
    settings.duration = duration_limits.low;
    return run(settings)->picture(0, 0).bodies;
}

Eigen::VectorXd launch_of(const Settings& settings) {
    const std::vector<RigidBody> bodies = bodies_at_start(settings);
    Eigen::VectorXd launch(6 * bodies.size());
    for (Eigen::Index i = 0; const RigidBody& body : bodies) launch.segment<6>(6 * i++) << body.velocity, body.spin;
    return launch;
}

Signal FitPoints::signal() const { return {times, {values.data(), times.size()}, is_position(column.unit)}; }

bool FitPoints::has_pattern(const Eigen::VectorXd& all_residuals) const {
    return spinlab::has_pattern(times, values, sigma * all_residuals.segment(first, count()));
}

FitProblem::FitProblem(const FitTask& task, Progress progress)
    : settings_(task.settings),
      progress_(std::move(progress)),
      wording_(task.wording),
      start_rolling_(task.start_rolling),
      is_sketch_(task.detail.most_points < Detail().most_points),
      effort_(task.detail.effort) {
    const Recording& recording = task.recording;
    require_possible(settings_);
    if (recording.matches.empty())
        throw InputError(i18n("no column of %1 is matched to one of the scene's", {recording.name}));
    const std::vector<Column> columns = settings_.scene().all_columns();
    for (Series& series : series_of(recording, settings_.scene())) {
        const Match& match = recording.matches[matches_.size()];
        const Column& column = columns[series.column];
        const Eigen::Index first = matches_.empty() ? 0 : count();
        if (const std::optional<double> until = task.detail.until) {
            const double last = (*until - recording.time_zero) * size_of_unit(recording.time_unit);
            const std::span times = series.counted_times();
            series.end = series.begin + (std::ranges::upper_bound(times, last) - times.begin());
        }
        matches_.push_back(points_of(std::move(series), column, match, spinlab::name_of(*recording.table, match.data),
                                     task.detail.most_points));
        matches_.back().first = first;
    }
    for (const std::size_t match : task.free_zeros) matches_.at(match).zero_is_a_reading = false;
    if (last_time() > duration_limits.high) {
        throw InputError(
            i18n("the stretch ends %1 s after the time zero, but a run lasts at most %2 s. Check the time's "
                 "unit and zero",
                 {brief(last_time()), brief(duration_limits.high)}));
    }
    add_unknowns(task);
    sensitivity_ += static_cast<double>(turning_times(matches_.front().signal()).size()) / 10;

    if (count() <= std::ssize(unknowns_)) {
        throw InputError(i18n("too few points: the stretch holds %1, and a fit needs more points than free values (%2)",
                              {std::to_string(count()), std::to_string(unknowns_.size())}));
    }
}

void FitProblem::add_unknowns(const FitTask& task) {
    for (const std::vector<std::string>* names : {&task.free, &task.start}) {
        for (const std::string& name : *names) {
            const Setting& setting = setting_named(settings_.scene(), name);
            if (std::ranges::count(unknowns_, &setting, &Unknown::setting) > 0) continue;
            unknowns_.push_back(free_setting(settings_, setting));
            unknowns_.back().estimate.value = settings_[setting.name];
            unknowns_.back().is_of_the_start = names == &task.start;
        }
    }
    if (task.free_time_zero) {
        const double span = std::max(last_time() - first_time(), duration_limits.low);
        // A ball that drifts sideways still falls from rest.
        const Signal signal = matches_.front().signal();
        const bool starts_at_rest = launch_of(settings_).isZero(0) || course_of(signal) == Course::bounces;
        const auto release = starts_at_rest ? release_time(signal) : std::nullopt;
        unknowns_.push_back(
            {.estimate = {"time_zero", i18n("time of the start"), task.recording.time_unit, release.value_or(0)},
             .limits = {std::max(last_time() - duration_limits.high, std::min(first_time(), 0.0) - 10 * span),
                        std::max(last_time(), 0.0)},
             .usual = {first_time() - span / 2, first_time() + span}});
    }
    for (const std::size_t i : task.free_zeros) {
        const FitPoints& points = matches_[i];
        unknowns_.push_back({.estimate = {points.column.name + "_zero",
                                          i18n("zero of “%1”", {spinlab::name_of(*task.recording.table,
                                                                                 task.recording.matches[i].data)}),
                                          task.recording.matches[i].unit},
                             .match = i,
                             .limits = {-largest_reading, largest_reading},
                             .usual = {-points.size, points.size}});
    }
    guess_.resize(std::ssize(unknowns_));
    for (Eigen::Index i = 0; const Unknown& unknown : unknowns_)
        guess_[i++] = std::clamp(unknown.estimate.value, unknown.limits.low, unknown.limits.high);
}

double FitProblem::last_time() const {
    const auto last = [](const FitPoints& points) { return points.series.times[points.series.end - 1]; };
    return last(*std::ranges::max_element(matches_, {}, last));
}

Settings FitProblem::settings_at(const Eigen::VectorXd& x) const {
    Settings settings = settings_;
    for (Eigen::Index i = 0; i < x.size(); ++i) {
        if (const Setting* setting = unknowns_[i].setting) settings.set(setting->name, x[i]);
    }
    // Of two that are free, the one that may not be smaller gives way.
    for (const Unknown& unknown : unknowns_) {
        const Setting* setting = unknown.setting;
        if (setting && !setting->follows.empty() && settings[setting->name] < settings[setting->follows])
            settings.reset(setting->name);
    }
    if (start_rolling_) start_rolling_(settings);
    settings.duration =
        std::clamp(std::min(last_time(), horizon_) - shift(x), duration_limits.low, duration_limits.high);
    return settings;
}

Eigen::VectorXd FitProblem::possible(Eigen::VectorXd x) const {
    for (Eigen::Index i = 0; i < x.size(); ++i) {
        const Unknown& unknown = unknowns_[i];
        x[i] = std::isnan(x[i]) ? guess_[i] : std::clamp(x[i], unknown.limits.low, unknown.limits.high);
        // The search's own arithmetic must not lift a value off its limit.
        if (unknown.limits.low == 0 && x[i] < 1e-14 * unknown.width()) x[i] = 0;
    }
    Settings settings = settings_at(x);
    if (!has_run(settings) && settings.refusal()) {
        const Settings wanted = std::exchange(settings, settings_);
        for (const Unknown& unknown : unknowns_) {
            if (unknown.setting)
                settings = moved_toward(settings, unknown.setting->name, wanted[unknown.setting->name]);
        }
    }
    for (Eigen::Index i = 0; i < x.size(); ++i) {
        if (const Setting* setting = unknowns_[i].setting) x[i] = settings[setting->name];
    }
    return x;
}

bool FitProblem::can_move(const Eigen::VectorXd& x, Eigen::Index unknown, double by) const {
    Eigen::VectorXd moved = x;
    const double value = moved[unknown] += by;
    const Unknown& which = unknowns_[unknown];
    if (value < which.limits.low || value > which.limits.high) return false;
    if (!which.setting) return true;
    const Settings settings = settings_at(moved);
    return !settings.refusal() && settings[which.setting->name] == value;
}

bool FitProblem::is_on_limit(const Eigen::VectorXd& x, Eigen::Index unknown) const {
    const double step = unknowns_[unknown].step_at(x[unknown]);
    return !can_move(x, unknown, step) || !can_move(x, unknown, -step);
}

double FitProblem::shift(const Eigen::VectorXd& x, std::optional<std::size_t> match) const {
    for (Eigen::Index i = 0; i < x.size(); ++i) {
        if (!unknowns_[i].setting && unknowns_[i].match == match) return x[i];
    }
    return 0;
}

bool FitProblem::has_run(Settings settings) const {
    if (!last_.run) return false;
    const double duration = std::exchange(settings.duration, last_.run->settings().duration);
    settings.most_effort = last_.run->settings().most_effort;
    return last_.run->settings() == settings && duration <= settings.duration && duration > 0.99 * settings.duration;
}

FitProblem::Simulation FitProblem::simulated(Settings settings) const {
    // With a little to spare, the run also serves for a slightly other time zero.
    settings.duration = std::min(1.001 * settings.duration, duration_limits.high);
    settings.most_effort = most_effort_;
    Simulation simulation{run(settings)};
    if (effort_) *effort_ += simulation.run->effort();
    for (const FitPoints& points : matches_)
        simulation.curves.emplace_back(*simulation.run, points.series.column, points.column.unit);
    return simulation;
}

const Run& FitProblem::run_at(const Eigen::VectorXd& x) {
    if (Settings settings = settings_at(x); !has_run(settings)) {
        if (progress_) progress_(share_done_);
        last_ = {};
        last_ = simulated(std::move(settings));
        // A search also tries absurd values, such as a rod with no length, whose run would take minutes. Such a run
        // is cut short, and then fits badly.
        if (is_sketch_) most_effort_ = std::max(most_effort_.value_or(100 * last_.run->effort()), least_effort_allowed);
    }
    return *last_.run;
}

const ModelCurve& FitProblem::curve_at(const Eigen::VectorXd& x, std::size_t match) {
    std::ignore = run_at(x);
    return last_.curves[match];
}

Eigen::VectorXd FitProblem::misses(Simulation& simulation, const Eigen::VectorXd& x) const {
    const double start = shift(x);
    if (std::exchange(simulation.start_and_horizon, std::pair(start, horizon_)) != std::pair(start, horizon_))
        simulation.values = values_at(matches_, simulation.curves, start, horizon_);
    Eigen::VectorXd all = Eigen::VectorXd::Zero(count());
    for (std::size_t match = 0; const FitPoints& points : matches_) {
        const Eigen::Index within = points.count_until(horizon_);
        all.segment(points.first, within) =
            (points.values.head(within) - simulation.values.segment(points.first, within)).array() - shift(x, match++);
    }
    return all;
}

Eigen::VectorXd FitProblem::sigmas() const {
    Eigen::VectorXd all(count());
    for (const FitPoints& points : matches_) all.segment(points.first, points.count()).setConstant(points.sigma);
    return all;
}

Eigen::VectorXd FitProblem::residuals(const Eigen::VectorXd& x) {
    std::ignore = run_at(x);
    return misses(last_, x).cwiseQuotient(sigmas());
}

Eigen::VectorXd FitProblem::with_best_zeros(Eigen::VectorXd x) {
    if (!unknowns_.back().match) return x;
    const Eigen::VectorXd missed = residuals(x);
    for (Eigen::Index i = 0; i < x.size(); ++i) {
        const std::optional<std::size_t> match = unknowns_[i].match;
        if (!match) continue;
        const FitPoints& points = matches_[*match];
        const Eigen::Index within = points.count_until(horizon_);
        if (within > 0) x[i] += points.sigma * missed.segment(points.first, within).mean();
    }
    return possible(x);
}

FitProblem::Tangent FitProblem::tangent_at(const Eigen::VectorXd& x, const Eigen::VectorXd& misses_at_x) {
    Tangent tangent{x, horizon_, misses_at_x, Eigen::MatrixXd::Zero(count(), x.size())};
    std::ignore = run_at(x);
    const auto slopes_by = [&](Chunk unknown, const std::stop_token& /*stop*/) {
        Eigen::VectorXd slopes = Eigen::VectorXd::Zero(count());
        double step = unknowns_[unknown.begin].step_at(x[unknown.begin]) / sensitivity_;
        if (!can_move(x, unknown.begin, step)) step = -step;
        if (!can_move(x, unknown.begin, step)) return slopes;
        const Eigen::VectorXd moved = x + step * Eigen::VectorXd::Unit(x.size(), unknown.begin);
        Settings settings = settings_at(moved);
        Simulation other = has_run(settings) ? last_ : simulated(std::move(settings));
        const Eigen::VectorXd change = misses(other, moved) - misses_at_x;
        for (const FitPoints& points : matches_) {
            const auto segment = change.segment(points.first, points.count());
            const double size =
                points.size * std::sqrt(points.count()) + misses_at_x.segment(points.first, points.count()).norm();
            if (segment.norm() > 2e-11 * size) slopes.segment(points.first, points.count()) = segment / step;
        }
        return slopes;
    };
    const auto keep = [&](Chunk unknown, const Eigen::VectorXd& slopes) {
        tangent.slopes.col(unknown.begin) = slopes;
        if (progress_) progress_(share_done_);
    };
    // A sketch has its interpretations to keep the cores busy.
    if (is_sketch_) {
        for (Eigen::Index i = 0; i < x.size(); ++i) keep({i}, slopes_by({i}, {}));
    } else {
        work_in_order(x.size(), 1, {}, slopes_by, keep);
    }
    return tangent;
}

Eigen::MatrixXd FitProblem::jacobian(const Eigen::VectorXd& x, const Eigen::VectorXd& residuals_at_x) {
    const Eigen::VectorXd sigma = sigmas();
    const Eigen::VectorXd misses_at_x = residuals_at_x.cwiseProduct(sigma);
    const auto still_holds = [&](const Tangent& old) {
        const Eigen::VectorXd foretold = (old.slopes * (x - old.x)).cwiseQuotient(sigma);
        const Eigen::VectorXd change = (misses_at_x - old.misses).cwiseQuotient(sigma);
        return x == old.x || (!is_sketch_ && (change - foretold).norm() < foretold.norm() / 20);
    };
    if (!tangent_ || tangent_->horizon != horizon_ || !still_holds(*tangent_)) tangent_ = tangent_at(x, misses_at_x);
    return sigma.cwiseInverse().asDiagonal() * tangent_->slopes;
}

bool FitProblem::reweigh(const Eigen::VectorXd& residuals, Eigen::Index fitted) {
    const double freedom = static_cast<double>(std::max<Eigen::Index>(count() - fitted, 1));
    std::vector<double> factors;
    for (FitPoints& points : matches_) {
        // A few points could be met exactly, and would then outweigh all others. They take the scatter of all.
        const bool few = points.count() < fitted + 4;
        const auto own = few ? residuals.segment(0, count()) : residuals.segment(points.first, points.count());
        const double share = static_cast<double>(own.size()) / static_cast<double>(count());
        const double sigma = std::max(points.sigma * own.norm() / std::sqrt(freedom * share), 1e-8 * points.size);
        factors.push_back(sigma / std::exchange(points.sigma, sigma));
    }
    return std::ranges::max(factors) > 1.02 * std::ranges::min(factors);
}

}  // namespace spinlab
