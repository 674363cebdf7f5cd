#include "engine/dynamics/mode_choice.hpp"

#include <algorithm>
#include <vector>

#include "engine/dynamics/planar_slip.hpp"
#include "engine/dynamics/tolerances.hpp"

namespace spinlab {
namespace {

/// An impact is the same problem as a choice of mode, with impulses for forces, the change of velocity for the
/// acceleration, and each row's present rate for its bias.
struct ContactProblem {
    bool impact = false;
    Vector force;
    Vector bias;
    /// One-sided rows that may be closed or open. The others are open.
    RowSet undecided;
    /// Frictions that may hold. The others slip the way they are going.
    std::bitset<max_frictions> at_rest;
    /// Those of them that have not broken away, and so would slip against their static limit.
    std::bitset<max_frictions> unbroken;
};

struct Candidate {
    Mode mode;
    int rank = 0;
};

void add_friction_options(const Dynamics& dynamics, const ContactProblem& problem, Candidate candidate,
                          std::size_t index, std::vector<Candidate>& candidates) {
    const auto& frictions = dynamics.structure().frictions;
    if (index == frictions.size()) {
        candidates.push_back(candidate);
        return;
    }
    const auto option = [&](const FrictionMode& mode) {
        Candidate next = candidate;
        next.mode.frictions[index] = mode;
        if (mode.grip == Grip::holding) next.rank += capacity + 1;
        add_friction_options(dynamics, problem, next, index + 1, candidates);
    };
    const Friction& friction = frictions[index];
    // A bounded force carries no impulse.
    const bool acts = friction.load_row ? candidate.mode.closed[*friction.load_row] : !problem.impact;
    if (!acts) {
        option({});
    } else if (!problem.at_rest[index]) {
        option({Grip::slipping, Steering::fixed, along(friction, dynamics.rates()).normalized()});
    } else {
        option({Grip::holding});
        const bool breaks = problem.unbroken[index];
        option({Grip::slipping, friction.planar ? Steering::push : Steering::fixed, Vector2::UnitX(), breaks});
        if (!friction.planar) option({Grip::slipping, Steering::fixed, -Vector2::UnitX(), breaks});
    }
}

/// Every combination, those that hold most first.
std::vector<Candidate> candidates_for(const Dynamics& dynamics, const ContactProblem& problem) {
    RowSet pins;
    for (const Constraint& constraint : dynamics.structure().constraints) pins[constraint.row] = !constraint.one_sided;
    std::vector<Candidate> candidates;
    candidates.reserve(4);
    const unsigned long undecided = problem.undecided.to_ulong();
    for (unsigned long subset = undecided;; subset = (subset - 1) & undecided) {
        const RowSet closed = pins | RowSet(subset);
        add_friction_options(dynamics, problem, {{closed, {}}, static_cast<int>(closed.count())}, 0, candidates);
        if (subset == 0) break;
    }
    std::ranges::stable_sort(candidates, std::greater{}, &Candidate::rank);
    return candidates;
}

/// How large a change of each row's rate, in the last solve, still counts as none.
Vector change_noise(const Dynamics& dynamics, const ContactProblem& problem) {
    Vector terms = dynamics.equations().rows.cwiseAbs().lazyProduct(dynamics.solution().acceleration.cwiseAbs()) +
                   problem.bias.cwiseAbs();
    if (!problem.impact) return tolerance::acceleration * terms;
    for (int row = 0; row < capacity; ++row) terms[row] += dynamics.rate_size(row);
    return tolerance::rate / 2 * terms;
}

/// The largest share of its limit that a holding friction uses, if the mode is consistent.
std::optional<double> strain_of(Dynamics& dynamics, const ContactProblem& problem, const Mode& mode) {
    if (!dynamics.solve(mode, problem.force, problem.bias)) return std::nullopt;
    const Solution& solution = dynamics.solution();
    const RowMatrix& rows = dynamics.equations().rows;
    const Vector noise = dynamics.force_noise(problem.force);
    const Vector change = rows.lazyProduct(solution.acceleration) + problem.bias;
    const Vector slack = change_noise(dynamics, problem);

    for (int row = 0; row < capacity; ++row) {
        const bool pulls_or_sinks = mode.closed[row] ? solution.force[row] < -noise[row] : change[row] < -slack[row];
        if (problem.undecided[row] && pulls_or_sinks) return std::nullopt;
    }
    double strain = 0;
    for (std::size_t i = 0; const Friction& friction : dynamics.structure().frictions) {
        const Grip grip = mode.frictions[i].grip;
        if (grip == Grip::holding) {
            const double spare =
                spare_friction(friction, problem.impact ? friction.kinetic : friction.holding, solution.force, noise);
            if (spare < 0) return std::nullopt;
            const double used = along(friction, solution.force).norm();
            if (used > 0) strain = std::max(strain, used / (used + spare));
        } else if (grip == Grip::slipping && problem.at_rest[i]) {
            if (along(friction, change).dot(solution.direction[i]) < -along(friction, slack).sum()) return std::nullopt;
        }
        ++i;
    }
    return strain;
}

bool alike(const Mode& a, const Mode& b) {
    return a.closed == b.closed &&
           std::ranges::equal(a.frictions, b.frictions, [](const FrictionMode& one, const FrictionMode& other) {
               return one.grip == other.grip && (one.grip != Grip::slipping || one.direction.dot(other.direction) > 0);
           });
}

std::optional<Mode> best_mode(Dynamics& dynamics, const ContactProblem& problem, const ContactStatus& status) {
    std::optional<Candidate> best;
    std::optional<Mode> last_resort;
    double least_strain = 0;
    for (Candidate& candidate : candidates_for(dynamics, problem)) {
        if (best && candidate.rank < best->rank) break;
        dynamics.aim(candidate.mode, problem.force, problem.bias);
        const auto strain = strain_of(dynamics, problem, candidate.mode);
        if (!strain) continue;
        for (std::size_t i = 0; FrictionMode & friction : candidate.mode.frictions) {
            if (friction.grip == Grip::slipping) friction.direction = dynamics.solution().direction[i];
            ++i;
        }
        const auto is_candidate = [&](const Mode& other) { return alike(candidate.mode, other); };
        if (std::ranges::any_of(status.barred, is_candidate)) continue;
        if (status.left && is_candidate(*status.left)) {
            last_resort = candidate.mode;
        } else if (!best || *strain < least_strain) {
            best = candidate;
            least_strain = *strain;
        }
    }
    return best ? best->mode : last_resort;
}

bool approaches(const Dynamics& dynamics, int row) {
    return dynamics.rates()[row] < -tolerance::rate * dynamics.rate_size(row);
}

}  // namespace

double spare_friction(const Friction& friction, double coefficient, const Vector& force, const Vector& noise) {
    const double load = load_on(friction, force) + (friction.load_row ? noise[*friction.load_row] : 0);
    return coefficient * load * (1 + tolerance::tie) + along(friction, noise).sum() - along(friction, force).norm();
}

std::optional<Mode> choose_mode(Dynamics& dynamics, const ContactStatus& status) {
    ContactProblem problem{.force = dynamics.equations().force, .bias = dynamics.equations().bias};
    for (int row = 0; row < capacity; ++row) {
        problem.undecided[row] =
            status.touching[row] && dynamics.rates()[row] <= tolerance::rate * dynamics.rate_size(row);
    }
    for (int i = 0; const Friction& friction : dynamics.structure().frictions) {
        problem.at_rest[i] =
            status.stopped[i] || along(friction, dynamics.rates()).norm() <= tolerance::rate * slip_size(dynamics, i);
        problem.unbroken[i] = problem.at_rest[i] && friction.holding > friction.kinetic;
        ++i;
    }
    // A friction that is alone at rest holds if it can, since modes that hold come first.
    while (problem.unbroken.any() && problem.at_rest.count() > 1) {
        auto mode = best_mode(dynamics, problem, status);
        if (!mode) break;
        const auto unbroken = problem.unbroken;
        for (int i = 0; i < max_frictions; ++i) {
            if (mode->frictions[i].breaking_away) problem.unbroken.reset(i);
        }
        if (problem.unbroken == unbroken) return mode;
    }
    problem.unbroken.reset();
    return best_mode(dynamics, problem, status);
}

bool collides(const Dynamics& dynamics, RowSet touching) {
    for (int row = 0; row < capacity; ++row) {
        if (touching[row] && approaches(dynamics, row)) return true;
    }
    return false;
}

bool apply_impact(Dynamics& dynamics, RowSet touching) {
    const Vector before = dynamics.rates();
    ContactProblem problem{.impact = true, .force = Vector::Zero(), .bias = before, .undecided = touching};
    problem.at_rest.set();
    for (const Constraint& constraint : dynamics.structure().constraints) {
        const double rebound = -constraint.restitution * before[constraint.row];
        // A perfectly elastic bounce never dies away, however small it is.
        const bool counts =
            constraint.restitution == 1 || rebound > tolerance::rebound * dynamics.rate_size(constraint.row);
        if (touching[constraint.row] && rebound > 0 && counts) problem.bias[constraint.row] -= rebound;
    }
    const auto mode = best_mode(dynamics, problem, {});
    if (!mode || !dynamics.solve(*mode, problem.force, problem.bias)) return false;

    // An impulse works at the mean of its row's rates before and after.
    const Vector& change = dynamics.solution().acceleration;
    const Vector mean_rates = before + dynamics.equations().rows.lazyProduct(change) / 2;
    const Vector2 made = dynamics.heat_and_work(RowSet().set(), mean_rates);
    const State& state = dynamics.state();
    dynamics.move_to({state.q, state.u + change, state.heat + made[0], state.work + made[1]});
    return true;
}

}  // namespace spinlab
