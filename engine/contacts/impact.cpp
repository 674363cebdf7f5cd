#include "engine/contacts/impact.hpp"

#include <algorithm>

#include "engine/contacts/mode_search.hpp"

namespace spinlab {
namespace {

constexpr int longest_chain = 1000;

template <typename Size>
bool is_run_into(const BasicDynamics<Size>& dynamics, const Constraint& constraint,
                 const typename Size::RowSet& touching) {
    const int row = constraint.row;
    if (constraint.one_sided)
        return touching[row] && dynamics.rates()[row] < -tolerance::rate * dynamics.rate_size(row);
    return std::abs(dynamics.rates()[row]) > tolerance::acceleration * dynamics.rate_size(row);
}

/// The rate at which a row would leave again, or 0 if that is too slow to count.
template <typename Size>
double rebound_of(const BasicDynamics<Size>& dynamics, const Constraint& constraint, double least_rebound) {
    const double rebound = -constraint.restitution * dynamics.rates()[constraint.row];
    // A perfectly elastic bounce never dies away, so it needs no end.
    const double least = constraint.restitution == 1 ? dynamics.structure().least_elastic_rebound : tolerance::rebound;
    return rebound > std::max(least, least_rebound) * dynamics.rate_size(constraint.row) ? rebound : 0;
}

/// One link of the chain: the rows that may take an impulse, and the rate at which each is to leave.
template <typename Size>
struct Blow {
    typename Size::RowSet rows;
    typename Size::Vector rebounds;
};

template <typename Size>
Blow<Size> next_blow(const BasicDynamics<Size>& dynamics, const typename Size::RowSet& touching, bool may_bounce,
                     double least_rebound) {
    const std::vector<Constraint>& constraints = dynamics.structure().constraints;
    Blow<Size> blow{{}, Size::Vector::Zero(dynamics.rates().size())};
    const auto bounces = [&](const Constraint& each) {
        return is_run_into(dynamics, each, touching) && rebound_of(dynamics, each, least_rebound) > 0;
    };
    double fastest = 0;
    bool has_plastic_cause = false;
    for (const Constraint& each : constraints) {
        blow.rows[each.row] = touching[each.row] && each.restitution == 0;
        has_plastic_cause = has_plastic_cause || (each.restitution == 0 && is_run_into(dynamics, each, touching));
        if (bounces(each)) fastest = std::max(fastest, -dynamics.rates()[each.row]);
    }
    if (!may_bounce || (fastest == 0 && !has_plastic_cause)) return {touching, blow.rebounds};
    for (const Constraint& leader : constraints) {
        if (!bounces(leader) || -dynamics.rates()[leader.row] < fastest * (1 - tolerance::simultaneous)) continue;
        for (const Constraint& each : constraints) {
            if (!touching[each.row] || (each.row != leader.row && (!each.pair || each.pair != leader.pair))) continue;
            blow.rows.set(each.row);
            blow.rebounds[each.row] = rebound_of(dynamics, each, least_rebound);
        }
    }
    return blow;
}

/// The state after a blow with this share of its rebounds, and whether that has gained energy.
template <typename Size>
std::optional<std::pair<BasicState<Size>, bool>> after_blow(BasicDynamics<Size>& dynamics, const Blow<Size>& blow,
                                                            double share) {
    const typename Size::Vector& before = dynamics.rates();
    ContactProblem<Size> problem{dynamics, true, Size::Vector::Zero(dynamics.state().u.size()),
                                 before - share * blow.rebounds, blow.rows};
    problem.at_rest.set();
    const auto mode = consistent_mode(problem);
    if (!mode || !problem.strain_of(*mode)) return std::nullopt;

    // An impulse works at the mean of its row's rates before and after.
    const typename Size::Vector mean_rates = (before + dynamics.row_changes(before)) / 2;
    const Vector2 made = dynamics.heat_and_work(typename Size::RowSet().set(), mean_rates);
    const double rounding = tolerance::tie * dynamics.solution().force.cwiseAbs().dot(before.cwiseAbs());
    const BasicState<Size>& state = dynamics.state();
    return std::pair(BasicState<Size>{state.q, state.u + dynamics.solution().acceleration, state.heat + made[0],
                                      state.work + made[1]},
                     made[0] < -rounding);
}

// With no rebound an impact cannot gain energy, so the most that does not is found by halving.
template <typename Size>
std::optional<BasicState<Size>> after_lawful_blow(BasicDynamics<Size>& dynamics, const Blow<Size>& blow) {
    const auto whole = after_blow(dynamics, blow, 1);
    if (whole && !whole->second) return whole->first;
    auto lawful = after_blow(dynamics, blow, 0);
    if (!lawful || (blow.rebounds.array() == 0).all()) return lawful ? std::optional(lawful->first) : std::nullopt;
    constexpr int halvings = 42;
    double low = 0;
    // It takes long to find that a share has no consistent result, so only a few such are tried.
    int dead_ends = whole ? 0 : 1;
    for (int halving = 1; halving <= halvings && dead_ends < 3; ++halving) {
        const double share = low + std::ldexp(1, -halving);
        auto trial = after_blow(dynamics, blow, share);
        dead_ends += trial ? 0 : 1;
        if (!trial || trial->second) continue;
        lawful = std::move(trial);
        low = share;
    }
    return lawful->first;
}

}  // namespace

template <typename Size>
bool collides(const BasicDynamics<Size>& dynamics, const typename Size::RowSet& touching) {
    return std::ranges::any_of(dynamics.structure().constraints,
                               [&](const Constraint& each) { return is_run_into(dynamics, each, touching); });
}

template <typename Size>
std::optional<Impact<Size>> apply_impacts(BasicDynamics<Size>& dynamics, const typename Size::RowSet& touching,
                                          double least_rebound) {
    Impact<Size> impact;
    for (bool is_last = false; !is_last && collides(dynamics, touching); ++impact.count) {
        impact.was_cut_short = impact.count == longest_chain;
        const Blow<Size> blow = next_blow(dynamics, touching, !impact.was_cut_short, least_rebound);
        for (const Constraint& each : dynamics.structure().constraints) {
            if (blow.rows[each.row] && is_run_into(dynamics, each, touching)) impact.struck.set(each.row);
            if (blow.rows[each.row] && dynamics.rates()[each.row] < -tolerance::felt * dynamics.rate_size(each.row))
                impact.felt.set(each.row);
            if (blow.rebounds[each.row] > 0) impact.rebounded.set(each.row);
        }
        const auto after = after_lawful_blow(dynamics, blow);
        if (!after) return std::nullopt;
        dynamics.move_to(*after);
        is_last = blow.rows == touching;
    }
    return impact;
}

template bool collides(const Dynamics&, const RowSet&);
template bool collides(const BasicDynamics<Large>&, const Large::RowSet&);
template std::optional<Impact<Small>> apply_impacts(Dynamics&, const RowSet&, double);
template std::optional<Impact<Large>> apply_impacts(BasicDynamics<Large>&, const Large::RowSet&, double);

}  // namespace spinlab
