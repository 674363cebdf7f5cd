#include <algorithm>
#include <cmath>
#include <numeric>

#include "scenes/language/text.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/model_state.hpp"

namespace spinlab::test {
namespace {

/// Not a number is a fault too.
void require_near(Faults& faults, double got, double expected, double slack, std::string_view what, double t) {
    if (std::abs(got - expected) <= slack) return;
    faults.push_back(filled_in("%1 at t = %2 is %3, not %4", {what, exact(t), exact(got), exact(expected)}));
}

/// Central differences: a gap changes at its row's rate, and that rate by the row's bias.
void check_rows(Faults& faults, const Trajectory& trajectory, const State& state, double t) {
    constexpr double h = 1e-6;
    const Equations now = equations_at(trajectory, state);
    const Equations ahead = equations_at(trajectory, {state.q + h * now.position_rate, state.u});
    const Equations behind = equations_at(trajectory, {state.q - h * now.position_rate, state.u});
    const double slack = 1e-7 * (1 + state.u.squaredNorm());
    for (const Constraint& constraint : trajectory.structure.constraints) {
        const int row = constraint.row;
        require_near(faults, row_rates(now, state)[row], (ahead.gap[row] - behind.gap[row]) / (2 * h), slack,
                     "the rate of row " + std::to_string(row), t);
    }
    const ByRow change = (row_rates(ahead, state) - row_rates(behind, state)) / (2 * h);
    for (int row = 0; row < row_capacity; ++row) {
        require_near(faults, now.bias[row], change[row], slack, "the bias of row " + std::to_string(row), t);
    }
}

void check_constraints(Faults& faults, const Trajectory& trajectory, double t) {
    const State state = trajectory.state_at(t);
    const Mode& mode = trajectory.mode_at(t);
    const Equations now = equations_at(trajectory, state);
    const ByRow rates = row_rates(now, state);
    const ByRow slack = 1e-9 * (now.rows.cwiseAbs().lazyProduct(state.u.cwiseAbs() + typical_velocities(trajectory)) +
                                now.carried.cwiseAbs());
    for (const Constraint& constraint : trajectory.structure.constraints) {
        const int row = constraint.row;
        const std::string name = std::string(constraint.part) + " (row " + std::to_string(row) + ")";
        require_near(faults, mode.closed[row] ? now.gap[row] : std::min(now.gap[row], 0.0), 0,
                     1e-10 * trajectory.structure.length, "the gap of " + name, t);
        if (mode.closed[row]) require_near(faults, rates[row], 0, slack[row], "the rate of " + name, t);
    }
    for (std::size_t i = 0; const Friction& friction : trajectory.structure.frictions) {
        if (mode.frictions.at(i++).grip != Grip::holding) continue;
        require_near(faults, along(friction, rates).norm(), 0, along(friction, slack).sum(),
                     "the slip of " + std::string(friction.part), t);
    }
}

/// Stands in for the energies of a run in which only rounding moves.
double energy_rounding(const Run& run) {
    double typical = 0;
    for (const Trajectory& trajectory : motions_of(run)) {
        typical += equations_at(trajectory, trajectory.state_at(0))
                       .mass.diagonal()
                       .dot(typical_velocities(trajectory).cwiseAbs2());
    }
    return 1e-15 * typical;
}

/// True changes of which there may be any number: bounces, hits, hops, and slips that start anew or turn
/// round after a while.
std::size_t recurring_changes(const Trajectory& trajectory) {
    std::size_t count = 0;
    double last = 0;
    for (const Event& event : trajectory.events) {
        const bool recurs =
            (event.name == "slip" || event.name == "hop" || event.name == "leave") && event.t > last + 1e-7;
        count += recurs || event.name == "bounce" || event.name == "hit" ? 1 : 0;
        last = event.t;
    }
    for (std::size_t i = 1; i < trajectory.phases.size(); ++i) {
        const auto is_turning = [](const FrictionMode& each) {
            return each.grip == Grip::slipping && each.steering == Steering::slip;
        };
        const auto& before = trajectory.phases[i - 1];
        count +=
            std::ranges::any_of(before.mode.frictions, is_turning) && trajectory.phases[i].start > before.start + 1e-3
                ? 1
                : 0;
    }
    return count;
}

}  // namespace

std::vector<double> times_to_check(const Run& run) {
    std::vector<double> times;
    for (const double share : {0.0, 0.013, 0.13, 0.31, 0.5, 0.71, 0.9, 1.0}) times.push_back(share * run.end());
    if (!dynamic_cast<const kit::ModelRun*>(&run)) return times;
    for (const Trajectory& trajectory : motions_of(run)) {
        for (std::size_t i = 1; i < std::min<std::size_t>(trajectory.phases.size(), 6); ++i) {
            const double change = std::min(trajectory.phases[i].start, run.end());
            times.insert(times.end(), {std::nextafter(change, 0.0), change});
        }
        // A motor may work for only a short part of the run.
        const std::vector<double>& switches = trajectory.structure.switching_times;
        for (std::size_t i = 1; i < switches.size(); ++i)
            times.push_back(std::min(std::midpoint(switches[i - 1], switches[i]), run.end()));
    }
    std::ranges::sort(times);
    return times;
}

Faults ending_faults(const Run& run) {
    constexpr std::size_t most_phases = 12;
    Faults faults;
    if (!run.early_stop().empty()) faults.push_back(run.early_stop());
    for (const Trajectory& trajectory : motions_of(run)) {
        if (trajectory.phases.size() > most_phases + most_phases / 2 * recurring_changes(trajectory)) {
            faults.push_back("it chatters through " + std::to_string(trajectory.phases.size()) + " phases");
        }
    }
    return faults;
}

Faults row_faults(const Run& run) {
    Faults faults;
    for (const Trajectory& trajectory : motions_of(run)) {
        for (const double share : {0.13, 0.5, 0.9}) {
            const double t = share * trajectory.end;
            State state = trajectory.state_at(t);
            check_rows(faults, trajectory, state, t);
            // The motion itself never tries the directions that the constraints forbid.
            state.u += typical_velocities(trajectory).cwiseProduct(Vector::LinSpaced(0.3, 1.1));
            check_rows(faults, trajectory, state, t);
        }
    }
    return faults;
}

Faults constraint_faults(const Run& run) {
    Faults faults;
    for (const double t : times_to_check(run)) {
        for (const Trajectory& trajectory : motions_of(run)) check_constraints(faults, trajectory, t);
    }
    return faults;
}

Faults energy_faults(const Run& run) {
    const std::vector<double> times = times_to_check(run);
    std::vector<Energy> energies;
    double size = 0;
    for (const double t : times) {
        const Energy& now = energies.emplace_back(run.read(t).energy);
        size = std::max({size, now.kinetic + now.rotational, std::abs(now.potential), now.heat, std::abs(now.work)});
    }
    const double slack = 1e-9 * size + energy_rounding(run);
    Faults faults;
    for (std::size_t i = 1; i < times.size(); ++i) {
        require_near(faults, energies[i].total(), energies[0].total(), slack, "the sum of the energies", times[i]);
        require_near(faults, std::max(energies[i - 1].heat - energies[i].heat, 0.0), 0, slack, "the fall in heat",
                     times[i]);
    }
    return faults;
}

Faults theory_faults(const Run& run) {
    // For a prediction of zero.
    constexpr double rounding = 1e-12;
    Faults faults;
    for (const Prediction& prediction : run.theory()) {
        if (!prediction.failed_premise.empty()) continue;
        const double slack = (prediction.approximate ? 0.1 : 1e-8) * std::abs(prediction.predicted) + rounding;
        if (std::isfinite(prediction.predicted) && prediction.simulated) {
            require_near(faults, *prediction.simulated, prediction.predicted, slack, prediction.title, run.end());
        } else {
            faults.push_back(prediction.title + " lacks a value, though its premise holds");
        }
    }
    return faults;
}

Faults motion_faults(const Run& run) {
    Faults faults;
    for (const auto find : {ending_faults, constraint_faults, contact_faults, energy_faults, theory_faults}) {
        std::ranges::move(find(run), std::back_inserter(faults));
    }
    return faults;
}

}  // namespace spinlab::test
