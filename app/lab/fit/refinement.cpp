#include "app/lab/fit/refinement.hpp"

#include <algorithm>

#include "app/lab/fit/fit_search.hpp"
#include "app/lab/models/ending_gates.hpp"
#include "app/lessons/recording/quantities.hpp"
#include "app/lessons/recording/readings.hpp"

namespace spinlab {
namespace {

/// Where the unknowns of one optimum lie in another problem, which may have more.
Eigen::VectorXd start_from(const Optimum& before, const FitProblem& problem) {
    Eigen::VectorXd x = problem.guess();
    for (Eigen::Index i = 0; i < x.size(); ++i) {
        const auto found = std::ranges::find(before.estimates, problem.unknowns()[i].estimate.name, &Estimate::name);
        if (found != before.estimates.end()) x[i] = found->value;
    }
    return problem.possible(x);
}

Optimum carried_on(const Optimum& before, FitTask task, const Progress& progress) {
    auto problem = std::make_shared<FitProblem>(task, progress);
    const Eigen::VectorXd x =
        minimum_near(*problem, start_from(before, *problem), before.problem->matches().front().times.back());
    std::vector<Eigen::VectorXd> minima{x};
    // What the sketch has determined, more points cannot leave open. It found the other minima too, if it saw all.
    const bool saw_all = before.problem->last_time() == problem->last_time() && x.size() == before.minima[0].size();
    if (saw_all) minima.insert(minima.end(), before.minima.begin() + 1, before.minima.end());
    Optimum optimum = optimum_at(std::move(task), problem, std::move(minima), before.undetermined() == 0);
    optimum.raised = before.raised;
    optimum.passes_gates = before.passes_gates;
    return optimum;
}

}  // namespace

Detail sketch_of(const Recording& recording, std::size_t swings) {
    constexpr std::size_t sketch_points = 300;
    constexpr std::size_t fewest_points = 50;
    Detail sketch{.most_points = sketch_points};
    if (recording.matches.empty()) return sketch;
    const Match& match = recording.matches.front();
    const Readings readings = counted_readings(recording, match.data);
    const std::vector<double> turns =
        turning_times({readings.times, readings.values, is_position(si_unit_of(match.unit))});
    if (turns.size() <= 2 * swings || readings.times.size() <= fewest_points) return sketch;
    const double until = std::max(turns[2 * swings], readings.times[fewest_points]);
    if (until - readings.times.front() < (readings.times.back() - readings.times.front()) / 2) sketch.until = until;
    return sketch;
}

Optimum refined(Optimum sketched, const Progress& progress) {
    FitTask task = sketched.task;
    task.detail = {};
    if (FitProblem(task).count() == sketched.problem->count()) return sketched;
    Optimum whole = carried_on(sketched, task, progress);
    if (const auto endless = whole.may_be_cut_short() ? without_ending_gates(task.settings) : std::nullopt) {
        FitTask longer = task;
        longer.settings = *endless;
        sketched.passes_gates = true;
        Optimum other = carried_on(sketched, longer, progress);
        if (other.misfit < whole.misfit - whole.errors.chance) whole = std::move(other);
    }
    task = whole.task;
    return free_wrong_zeros(task, whole) ? carried_on(whole, task, progress) : whole;
}

}  // namespace spinlab
