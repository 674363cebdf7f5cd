#include "app/lab/fit/swing_starts.hpp"

#include <algorithm>

namespace spinlab {
namespace {

/// The logarithm of the model's time between two turns, over that of the points.
std::optional<double> slowness(const FitProblem& problem, const Eigen::VectorXd& x, double between) {
    const FitPoints& points = problem.matches().front();
    Settings settings = problem.settings_at(x);
    settings.duration = std::min(8 * between, duration_limits.high);
    const auto motion = run(settings);
    const ModelCurve curve(*motion, points.series.column, points.column.unit);
    const std::vector<double> times = motion->times_to_draw();
    std::vector<double> values(times.size());
    std::ranges::transform(times, values.begin(), [&](double t) { return curve.at(t); });
    const std::optional<double> own = time_between_turns({times, values});
    return own ? std::optional(std::log(*own / between)) : std::nullopt;
}

}  // namespace

// A period mostly follows a power of a setting, so two steps of the secant method on logarithms come close.
Eigen::VectorXd with_period_of_points(const FitProblem& problem, Eigen::VectorXd x) {
    const Signal signal = problem.matches().front().signal();
    if (course_of(signal) != Course::swings) return x;
    const double between = time_between_turns(signal).value_or(0);
    const std::optional<double> first = slowness(problem, x, between);
    for (Eigen::Index i = 0; first && std::abs(*first) > 0.1 && i < x.size(); ++i) {
        if (!problem.unknowns()[i].setting || problem.unknowns()[i].is_of_the_start || !(x[i] > 0)) continue;
        Eigen::VectorXd other = x;
        other[i] *= 2;
        for (int step = 0; step < 4; ++step) {
            other = problem.possible(other);
            const std::optional<double> now = slowness(problem, other, between);
            if (now && std::abs(*now) < 0.1) return other;
            if (!now || std::abs(*now - *first) < 0.05) break;
            other[i] = x[i] * std::pow(other[i] / x[i], *first / (*first - *now));
        }
    }
    return x;
}

std::vector<Eigen::VectorXd> released_at_earlier_turns(const FitProblem& problem, Eigen::VectorXd x) {
    const Signal signal = problem.matches().front().signal();
    const std::vector<double> turns = turning_times(signal);
    const auto time_zero = std::ranges::find_if(problem.unknowns(), &Unknown::is_time_zero);
    if (turns.size() < 2 || time_zero == problem.unknowns().end()) return {};
    const double between = turns[1] - turns[0];
    // A rate turns halfway between the turns of the place. A start that is a little early is taken for one at a turn.
    const double turn = turns[0] - (signal.is_position ? 0 : between / 2);
    const double last_before = turn - between * std::ceil((turn - problem.first_time()) / between - 0.1);
    std::vector<Eigen::VectorXd> starts;
    for (const double release : {last_before, last_before - between}) {
        x[time_zero - problem.unknowns().begin()] = release;
        starts.push_back(problem.possible(x));
    }
    return starts;
}

}  // namespace spinlab
