#include "engine/contacts/impact.hpp"

#include <algorithm>

#include "engine/contacts/mode_search.hpp"
#include "engine/numerics/groups.hpp"

namespace spinlab {
namespace {

constexpr int longest_chain = 1000;

/// The rows that an impulse along this one can reach: those of joints, of the touching contacts and of their frictions,
/// as far as they share velocities.
template <typename Size>
typename Size::RowSet rows_linked_to(int first, const BasicDynamics<Size>& dynamics,
                                     const typename Size::RowSet& touching) {
    typename Size::RowSet linked;
    if constexpr (Size::is_fixed) {
        linked.set();
    } else {
        typename Size::RowSet bearing = touching;
        for (const Constraint& each : dynamics.structure().constraints)
            bearing.set(each.row, touching[each.row] || !each.one_sided);
        for (const Friction& each : dynamics.structure().frictions)
            bearing.set(each.row, each.load_row && bearing[*each.load_row]);
        const SparseRows& rows = dynamics.equations().rows;
        Groups groups(rows.count() + dynamics.state().u.size());
        for (int row = 0; row < rows.count(); ++row) {
            for (int k = rows.start(row); bearing[row] && k < rows.start(row + 1); ++k)
                groups.join(row, rows.count() + rows.column(k));
        }
        for (int row = 0; row < rows.count(); ++row) linked.set(row, groups[row] == groups[first]);
    }
    return linked;
}

/// Whether a contact that must never slip does so, and is not parting.
template <typename Size>
bool must_grip(const BasicDynamics<Size>& dynamics, const Constraint& constraint,
               const typename Size::RowSet& touching) {
    const int row = constraint.row;
    return constraint.grip_row && touching[row] &&
           dynamics.rates()[row] <= tolerance::noise * dynamics.rate_size(row) &&
           std::abs(dynamics.rates()[*constraint.grip_row]) >
               tolerance::slight * dynamics.rate_size(*constraint.grip_row);
}

template <typename Size>
bool is_run_into(const BasicDynamics<Size>& dynamics, const Constraint& constraint,
                 const typename Size::RowSet& touching) {
    const int row = constraint.row;
    if (must_grip(dynamics, constraint, touching)) return true;
    if (constraint.one_sided)
        return touching[row] && dynamics.rates()[row] < -tolerance::noise * dynamics.rate_size(row);
    return std::abs(dynamics.rates()[row]) > tolerance::slight * dynamics.rate_size(row);
}

/// The rate at which a row would leave again, or 0 if that is too slow to count.
template <typename Size>
double rebound_of(const BasicDynamics<Size>& dynamics, const Constraint& constraint, double least_rebound) {
    const double rebound = -constraint.restitution * dynamics.rates()[constraint.row];
    // A perfectly elastic bounce never dies away, so it needs no end.
    const double least = constraint.restitution == 1 ? dynamics.structure().least_elastic_rebound : tolerance::drift;
    return rebound > std::max(least, least_rebound) * dynamics.rate_size(constraint.row) ? rebound : 0;
}

/// One link of the chain: the rows that may take an impulse, and the rate at which each is to leave.
template <typename Size>
struct Blow {
    typename Size::RowSet rows;
    typename Size::ByRow rebounds;
    /// All rows of the bodies that it can reach.
    typename Size::RowSet linked;
};

template <typename Size>
Blow<Size> next_blow(const BasicDynamics<Size>& dynamics, const typename Size::RowSet& touching,
                     const typename Size::RowSet& linked, bool may_bounce, double least_rebound) {
    const std::vector<Constraint>& constraints = dynamics.structure().constraints;
    Blow<Size> blow{{}, Size::ByRow::Zero(dynamics.rates().size()), linked};
    const auto bounces = [&](const Constraint& each) {
        return is_run_into(dynamics, each, touching) && rebound_of(dynamics, each, least_rebound) > 0;
    };
    double fastest = 0;
    bool has_plastic_cause = false;
    for (const Constraint& each : constraints) {
        blow.rows.set(each.row, touching[each.row] && each.restitution == 0);
        has_plastic_cause =
            has_plastic_cause || (each.restitution == 0 && linked[each.row] && is_run_into(dynamics, each, touching));
        if (bounces(each)) fastest = std::max(fastest, -dynamics.rates()[each.row]);
    }
    if (!may_bounce || (fastest == 0 && !has_plastic_cause)) return {touching, blow.rebounds, linked};
    for (const Constraint& leader : constraints) {
        if (!bounces(leader) || -dynamics.rates()[leader.row] < fastest * (1 - tolerance::slight)) continue;
        for (const Constraint& each : constraints) {
            if (!touching[each.row] || (each.row != leader.row && (!each.pair || each.pair != leader.pair))) continue;
            blow.rows.set(each.row);
            blow.rebounds[each.row] = rebound_of(dynamics, each, least_rebound);
        }
    }
    return blow;
}

/// With the impulses of the last solve, and the heat and the work that they make. An impulse works at the mean of its
/// row's rates before and after.
template <typename Size>
BasicState<Size> after_impulses(const BasicDynamics<Size>& dynamics) {
    const Vector2 made = dynamics.heat_and_work((dynamics.rates() + dynamics.row_changes(dynamics.rates())) / 2);
    const BasicState<Size>& state = dynamics.state();
    return {state.q, state.u + dynamics.solution().acceleration, state.heat + made[0], state.work + made[1]};
}

template <typename Size>
ContactProblem<Size> problem_of_impact(BasicDynamics<Size>& dynamics, const typename Size::RowSet& rows) {
    ContactProblem<Size> problem{dynamics, true, Size::Vector::Zero(dynamics.state().u.size()), dynamics.rates(), rows};
    for (std::size_t i = 0; i < dynamics.structure().frictions.size(); ++i) problem.at_rest.set(i);
    for (const Constraint& each : dynamics.structure().constraints) {
        if (each.grip_row && must_grip(dynamics, each, rows)) problem.gripping.set(*each.grip_row);
    }
    return problem;
}

/// The state after a blow with this share of its rebounds, and whether that has gained energy. The mode of the share
/// that was tried before mostly still holds.
template <typename Size>
std::optional<std::pair<BasicState<Size>, bool>> after_blow(BasicDynamics<Size>& dynamics, const Blow<Size>& blow,
                                                            double share, std::optional<BasicMode<Size>>& last_mode) {
    const typename Size::ByRow& before = dynamics.rates();
    ContactProblem<Size> problem = problem_of_impact(dynamics, blow.rows);
    for (int row = 0; row < dynamics.row_count(); ++row)
        problem.bias[row] = blow.linked[row] ? before[row] - share * blow.rebounds[row] : 0;
    if (Size::is_fixed || !last_mode || !problem.strain_of(*last_mode)) {
        auto mode = consistent_mode(problem);
        if (!mode || !problem.strain_of(*mode)) return std::nullopt;
        last_mode = std::move(mode);
    }
    const double heat = dynamics.heat_and_work((before + dynamics.row_changes(before)) / 2)[0];
    const double rounding = tolerance::noise * dynamics.solution().force.cwiseAbs().dot(before.cwiseAbs());
    return std::pair(after_impulses(dynamics), heat < -rounding);
}

// With no rebound an impact cannot gain energy, so the most that does not is found by halving.
template <typename Size>
std::optional<BasicState<Size>> after_lawful_blow(BasicDynamics<Size>& dynamics, const Blow<Size>& blow) {
    std::optional<BasicMode<Size>> mode;
    const auto whole = after_blow(dynamics, blow, 1, mode);
    if (whole && !whole->second) return whole->first;
    mode.reset();
    auto lawful = after_blow(dynamics, blow, 0, mode);
    if (!lawful || (blow.rebounds.array() == 0).all()) return lawful ? std::optional(lawful->first) : std::nullopt;
    constexpr int halvings = 42;
    double low = 0;
    // It takes long to find that a share has no consistent result, so only a few such are tried.
    int dead_ends = whole ? 0 : 1;
    for (int halving = 1; halving <= halvings && dead_ends < 3; ++halving) {
        const double share = low + std::ldexp(1, -halving);
        auto trial = after_blow(dynamics, blow, share, mode);
        dead_ends += trial ? 0 : 1;
        if (!trial || trial->second) continue;
        lawful = std::move(trial);
        low = share;
    }
    return lawful->first;
}

/// The fastest among these rows.
template <typename Size>
Knock knock_of(const BasicDynamics<Size>& dynamics, const typename Size::RowSet& rows) {
    Knock knock;
    for (const Constraint& each : dynamics.structure().constraints) {
        if (const double speed = -dynamics.rates()[each.row]; rows[each.row] && speed > knock.speed)
            knock = {each.pair.value_or(-1 - each.row), speed, dynamics.rate_size(each.row), each.restitution};
    }
    return knock;
}

template <typename Size>
void note_blow(const BasicDynamics<Size>& dynamics, const Blow<Size>& blow, const auto& is_due, Impact<Size>& impact) {
    for (const Constraint& each : dynamics.structure().constraints) {
        if (blow.rows[each.row] && is_due(each)) impact.struck.set(each.row);
        if (blow.rows[each.row] && dynamics.rates()[each.row] < -tolerance::felt * dynamics.rate_size(each.row))
            impact.felt.set(each.row);
        if (blow.rebounds[each.row] > 0) impact.rebounded.set(each.row);
    }
}

/// Blow by blow, until none of the linked rows collides. False if a blow has no consistent result.
template <typename Size>
bool follow_chain(BasicDynamics<Size>& dynamics, const typename Size::RowSet& touching,
                  const typename Size::RowSet& linked, double least_rebound, Rattle* rattle, Impact<Size>& impact) {
    const std::vector<Constraint>& constraints = dynamics.structure().constraints;
    const auto is_due = [&](const Constraint& each) {
        return linked[each.row] && is_run_into(dynamics, each, touching);
    };
    for (int count = 0; std::ranges::any_of(constraints, is_due); ++count) {
        const Blow<Size> blow = next_blow(dynamics, touching, linked, rattle || count < longest_chain, least_rebound);
        if (rattle) rattle->note(touching.count(), knock_of(dynamics, blow.rows), count == 0);
        if (rattle && rattle->is_crowd()) break;
        // A motor that squeezes bodies against a wall keeps them bouncing for ever. They could not even all stop.
        if (rattle && count == longest_chain &&
            !after_lawful_blow(dynamics, next_blow(dynamics, touching, linked, false, 0)))
            return false;
        note_blow(dynamics, blow, is_due, impact);
        const auto after = after_lawful_blow(dynamics, blow);
        if (!after) return false;
        dynamics.move_to(*after);
        ++impact.count;
        const auto slips = [&](const Constraint& each) { return must_grip(dynamics, each, touching); };
        if (blow.rows == touching && std::ranges::none_of(constraints, slips)) break;
    }
    return true;
}

/// Even with no restitution, one contact's impact can lift another. This stops the touching rows that part too slowly
/// to count. It is an impact as if they were joints, so it can only take energy away.
template <typename Size>
void settle(BasicDynamics<Size>& dynamics, const typename Size::RowSet& touching, double least_rebound) {
    auto mode = BasicMode<Size>::apart(dynamics.structure());
    bool parts = false;
    for (const Constraint& each : dynamics.structure().constraints) {
        const double share = dynamics.rates()[each.row] / dynamics.rate_size(each.row);
        mode.closed.set(each.row, !each.one_sided || (touching[each.row] && share <= least_rebound));
        parts = parts || (each.one_sided && mode.closed[each.row] && share > tolerance::noise);
    }
    if (!parts) return;
    for (std::size_t i = 0; const Friction& friction : dynamics.structure().frictions) {
        const bool is_loaded = !friction.load_row || mode.closed[*friction.load_row];
        if (is_loaded && std::abs(dynamics.rates()[friction.row]) <= least_rebound * dynamics.rate_size(friction.row))
            mode.frictions[i].grip = Grip::holding;
        ++i;
    }
    const typename Size::ByRow before = dynamics.rates();
    if (!dynamics.solve(mode, Size::Vector::Zero(dynamics.state().u.size()), before)) return;
    const typename Size::ByRow after = dynamics.row_changes(before);
    // Where rows are almost redundant, stopping them all would be no small change.
    for (int row = 0; row < dynamics.row_count(); ++row) {
        const double size = dynamics.rate_size(row);
        const double at_rest = tolerance::noise * size;
        const bool is_unsettled =
            touching[row] && (after[row] < -at_rest || (mode.closed[row] && after[row] > at_rest));
        if (is_unsettled || std::abs(after[row] - before[row]) > 10 * least_rebound * size) return;
    }
    dynamics.move_to(after_impulses(dynamics));
}

}  // namespace

template <typename Size>
bool collides(const BasicDynamics<Size>& dynamics, const typename Size::RowSet& touching) {
    return std::ranges::any_of(dynamics.structure().constraints,
                               [&](const Constraint& each) { return is_run_into(dynamics, each, touching); });
}

template <typename Size>
std::optional<Impact<Size>> apply_impacts(BasicDynamics<Size>& dynamics, const typename Size::RowSet& touching,
                                          Rattle* rattle) {
    Impact<Size> impact;
    typename Size::RowSet done;
    // Bodies that are not linked must not take turns with each other.
    for (const Constraint& each : dynamics.structure().constraints) {
        if (done[each.row] || !is_run_into(dynamics, each, touching)) continue;
        const auto linked = rows_linked_to(each.row, dynamics, touching);
        const auto rows = touching & linked;
        const double least_rebound = rattle ? rattle->least_rebound(knock_of(dynamics, rows)) : 0;
        if (!follow_chain(dynamics, rows, linked, least_rebound, rattle, impact)) return std::nullopt;
        if (least_rebound > 0) settle(dynamics, rows, least_rebound);
        done |= linked;
    }
    return impact;
}

bool apply_impulse(BasicDynamics<Large>& dynamics, Large::RowSet touching, const Eigen::VectorXd& impulse) {
    for (const Constraint& each : dynamics.structure().constraints) {
        if (each.restitution > 0) touching.reset(each.row);
    }
    ContactProblem<Large> problem = problem_of_impact(dynamics, touching);
    problem.force = impulse;
    const auto mode = consistent_mode(problem);
    if (!mode || !problem.strain_of(*mode)) return false;
    BasicState<Large> after = after_impulses(dynamics);
    after.work += impulse.dot(dynamics.state().u + after.u) / 2;
    // Where the blow reverses a slip, the mean rates can credit friction with energy that only the blow can have given.
    const double from_friction = std::max(dynamics.state().heat - after.heat, 0.0);
    after.heat += from_friction;
    after.work += from_friction;
    dynamics.move_to(after);
    return true;
}

// The impulses over a very short time always exist. They cannot be finite forces times that time, so they end a slip.
bool end_jammed_slip(BasicDynamics<Large>& dynamics, const Large::RowSet& touching) {
    const ContactProblem<Large> problem = problem_of_impact(dynamics, touching);
    const double instant = tolerance::felt * dynamics.structure().typical_time();
    ContactProblem<Large> over_instant = problem;
    over_instant.force = instant * dynamics.equations().force;
    over_instant.bias += instant * dynamics.equations().bias;
    const auto mode = consistent_mode_near(over_instant, problem);
    if (!mode || !problem.strain_of(*mode)) return false;
    const auto change = dynamics.solution().acceleration.cwiseQuotient(dynamics.typical_state().u);
    if (change.lpNorm<Eigen::Infinity>() <= tolerance::noise) return false;
    dynamics.move_to(after_impulses(dynamics));
    return true;
}

template bool collides(const Dynamics&, const RowSet&);
template bool collides(const BasicDynamics<Large>&, const Large::RowSet&);
template std::optional<Impact<Small>> apply_impacts(Dynamics&, const RowSet&, Rattle*);
template std::optional<Impact<Large>> apply_impacts(BasicDynamics<Large>&, const Large::RowSet&, Rattle*);

}  // namespace spinlab
