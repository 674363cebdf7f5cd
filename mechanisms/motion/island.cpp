#include "mechanisms/motion/island.hpp"

#include <algorithm>

#include "language/text.hpp"
#include "mechanisms/motion/leg_supervisor.hpp"
#include "mechanisms/motion/readings.hpp"
#include "mechanisms/parts/weld.hpp"

namespace spinlab::mechanism {
namespace {

/// A typical size of a quantity in this unit.
double size_in(std::string_view unit, const LegModel& model) {
    double mass = 0;
    for (const int body : model.situation().bodies) mass += model.assembly().bodies[body].mass;
    const double length = model.length();
    const double pace = model.situation().speed / length;
    const std::map<std::string_view, double> sizes{{"m", length},
                                                   {"m/s", length * pace},
                                                   {"m/s²", length * pace * pace},
                                                   {"rad", 1},
                                                   {"rad/s", pace},
                                                   {"rad/s²", pace * pace},
                                                   {"N", mass * length * pace * pace},
                                                   {"N m", mass * length * length * pace * pace},
                                                   {"J", mass * length * length * pace * pace},
                                                   {"W", mass * length * length * pace * pace * pace},
                                                   {"kg m/s", mass * length * pace},
                                                   {"kg m²/s", mass * length * length * pace},
                                                   {"s", 1 / pace}};
    return sizes.at(unit);
}

std::optional<int> loose_body_in(const LegModel& model, BasicDynamics<Large>& dynamics, const BasicMode<Large>& mode) {
    if (!dynamics.solve(mode) || dynamics.system().is_determined()) return std::nullopt;
    return model.body_with(dynamics.system().loose_velocities().front());
}

class IslandRun {
public:
    IslandRun(const Assembly& assembly, Island& island)
        : assembly_(assembly), island_(island), situation_(first_situation(assembly, island.bodies)) {}

    void run(const std::stop_token& stop) {
        for (SiteChange change; go_on(change, stop);) {
        }
        island_.end = std::min(island_.legs.back().end, last_gate_time());
        if (island_.end < island_.legs.back().end || last_gate_time() == island_.end) island_.failure.clear();
        island_.ends_run = island_.ends_run || !island_.failure.empty() || last_gate_time() != never;
        for (const GateWatch& watch : gates_) {
            if (watch.time()) island_.events.push_back({*watch.time(), "gate", watch.gate().name});
        }
        island_.history = History(assembly_, island_.legs);
    }

private:
    /// Simulates one leg, and readies the situation for the next. False if there is none.
    bool go_on(SiteChange& change, const std::stop_token& stop) {
        switch_links(situation_);
        do {
            find_pairs(assembly_, situation_);
            find_touches(assembly_, situation_, change);
        } while (sticks());
        std::string failure = unsupported_touch();
        if (!failure.empty()) situation_.touches.clear();
        auto model = std::make_shared<const LegModel>(assembly_, situation_);
        if (model->row_count() > Large::max_rows) {
            failure = i18n("so many parts touch at once that they need more than %1 rows.",
                           {std::to_string(Large::max_rows)});
            situation_.touches.clear();
            model = std::make_shared<const LegModel>(assembly_, situation_);
        }
        if (!failure.empty() && !island_.legs.empty()) return fail(failure);
        if (island_.legs.empty()) watch_gates(*model);

        LegSupervisor supervisor(*model, gates_);
        const double t = situation_.frame.t;
        const double end = failure.empty() ? std::min(island_.horizon, next_switch(assembly_, situation_)) : t;
        const LegTrajectory& leg = island_.legs.emplace_back(simulate<Large>(
            model,
            {t, end, situation_.heat, situation_.work, step_count_, event_count_, &supervisor, situation_.chatter},
            stop));
        step_count_ += leg.steps.size();
        event_count_ += leg.phases.size();
        for (const Impact<Large>& impact : leg.impacts) event_count_ += impact.count - 1;
        if (!failure.empty()) return fail(failure);
        if (!reason_for(leg.ending).empty()) return lets_wheels_idle(leg, change) || fail_in(leg);
        if (!leg.last_state.pack().allFinite()) return fail(reason_for(Ending::unresolved));
        if (last_gate_time() != never || (leg.ending == Ending::duration_reached && leg.end >= island_.horizon))
            return false;

        take_over_from(leg);
        const Handover handover = leg.ending == Ending::interrupted ? supervisor.handover() : Handover();
        change = handover.sites;
        if (handover.link) return end_link(situation_.links[*handover.link], leg);
        return !handover.loop || cross_loop(situation_.loops[*handover.loop]);
    }

    void take_over_from(const LegTrajectory& leg) {
        situation_ = model_of(leg).situation_at(leg.last_state, leg.end);
        situation_.chatter = leg.last_chatter;
        situation_.chatter.note(true);
        for (LinkInLeg& each : situation_.links) {
            if (each.acts) each.link->adapt(each.state, leg.phases.back().mode);
        }
    }

    /// A wheel with no inertia may come loose in mid-run, as when it leaves the ground or its rope goes slack. It then
    /// moves as a very light one would: it spins on, unless friction stops it at once.
    bool lets_wheels_idle(const LegTrajectory& leg, SiteChange& change) {
        if (leg.ending != Ending::no_solution || leg.end == 0 || situation_.has_idling_wheels || !loose_body(leg))
            return false;
        take_over_from(leg);
        situation_.has_idling_wheels = true;
        if (leg.end > leg.start) change = {};
        return true;
    }

    bool fail(std::string reason) {
        island_.failure = std::move(reason);
        return false;
    }

    /// A leg that could not even start has no motion to show, so the one before it stays the last.
    bool fail_in(const LegTrajectory& leg) {
        std::string reason = reason_for(leg.ending);
        if (leg.ending == Ending::no_solution || leg.ending == Ending::unresolved)
            island_.undetermined = loose_body(leg);
        if (island_.undetermined)
            reason = i18n("nothing determines how %1 moves, since it has no mass or no inertia.",
                          {assembly_.solid_of(*island_.undetermined).name});
        else if (const auto body = racing_body(leg))
            reason = i18n("%1 would have to move infinitely fast, since it has no mass or no inertia.",
                          {assembly_.solid_of(*body).name});
        if (leg.end == leg.start && island_.legs.size() > 1) island_.legs.pop_back();
        return fail(std::move(reason));
    }

    /// A massless body that its joints alone leave free to move.
    [[nodiscard]] std::optional<int> loose_body(const LegTrajectory& leg) const {
        BasicDynamics<Large> dynamics(model_of(leg), leg.structure);
        dynamics.move_to(leg.last_state);
        auto mode = BasicMode<Large>::apart(leg.structure);
        for (const Constraint& constraint : leg.structure.constraints)
            mode.closed[constraint.row] = !constraint.one_sided;
        return loose_body_in(model_of(leg), dynamics, mode);
    }

    /// A massless body whose joints have come to a dead centre.
    [[nodiscard]] std::optional<int> racing_body(const LegTrajectory& leg) const {
        constexpr double racing = 100;
        const Eigen::VectorXd sizes = leg.structure.gather<Large>(&Coordinate::size).u;
        int fastest = 0;
        if (!(leg.last_state.u.cwiseQuotient(sizes).cwiseAbs().maxCoeff(&fastest) > racing)) return std::nullopt;
        const int body = model_of(leg).body_with(fastest);
        return leg.ending == Ending::unresolved && assembly_.bodies[body].lacks_inertia() ? std::optional(body)
                                                                                          : std::nullopt;
    }

    /// Welds the first pair that touches and sticks.
    bool sticks() {
        const auto touch = std::ranges::find_if(
            situation_.touches, [&](const Touch& each) { return assembly_.surface_of(each.site.pair()).sticks; });
        if (touch == situation_.touches.end()) return false;
        const Pair pair = touch->site.pair();
        const int second = assembly_.solids[pair.first].body;
        LinkInLeg weld{
            weld_of(assembly_, assembly_.solids[pair.second].body, second),
            {},
            true,
            pair,
            situation_.frame[second].turned_back(Meeting(assembly_, touch->site).in(situation_.frame).normal)};
        weld.link->begin_leg(situation_.frame, weld.state);
        situation_.links.push_back(std::move(weld));
        return true;
    }

    [[nodiscard]] std::string unsupported_touch() const {
        for (const Touch& touch : situation_.touches) {
            const Meeting meeting(assembly_, touch.site);
            if (meeting.feature.kind == Feature::Kind::curve && !meeting.knob.is_whole)
                return only_round(meeting.knob_solid, meeting.solid);
        }
        return {};
    }
    [[nodiscard]] static std::string only_round(const Solid& body, const Solid& track) {
        return i18n("%1 reaches a loop or a smooth curve of %2, and those carry only discs and points.",
                    {body.name, track.name});
    }

    bool cross_loop(LoopPlace& place) {
        const Solid& track = assembly_.solids[place.track];
        const Solid& solid = assembly_.solid_of(place.body);
        const Feature& loop = track.outline.features[place.feature];
        const Vector2 middle = solid.outline.is_round() ? solid.outline.features.front().centre : Vector2::Zero();
        const double height =
            (situation_.frame[place.body].in_room(middle) - loop.start).dot(left_of(loop.start_tangent));
        const auto is_inside = [&](const LoopPlace& other) { return other.body == place.body && other.is_inside; };
        place.side = -place.side;
        if (height >= loop.radius) return true;
        const double lowest = (solid.is_disc() ? solid.outline.features.front().radius : 0) - situation_.touching;
        const bool enters = height >= lowest && std::ranges::none_of(situation_.loops, is_inside);
        if (enters && !solid.outline.is_round()) return fail(only_round(solid, track));
        place.is_inside = enters;
        return true;
    }

    bool end_link(LinkInLeg& each, const LegTrajectory& leg) {
        if (auto successor = each.link->successor({situation_.frame, each.state, leg.last_state.q})) {
            each = {std::move(successor), {}, true};
            return true;
        }
        island_.ends_run = true;
        island_.events.push_back({leg.end, "end", each.link->name});
        return false;
    }

    void watch_gates(const LegModel& model) {
        for (const Gate& gate : assembly_.gates) {
            if (gate.column &&
                std::ranges::binary_search(island_.bodies, bodies_of_column(assembly_, *gate.column).front()))
                gates_.emplace_back(gate, size_in(assembly_.columns[*gate.column].unit, model));
        }
    }

    /// Of the first gate that ends the run.
    [[nodiscard]] double last_gate_time() const {
        double first = never;
        for (const GateWatch& watch : gates_)
            first = std::min(first, watch.gate().ends ? watch.time().value_or(never) : never);
        return first;
    }

    const Assembly& assembly_;
    Island& island_;
    Situation situation_;
    std::vector<GateWatch> gates_;
    std::size_t step_count_ = 0;
    std::size_t event_count_ = 0;
};

}  // namespace

const LegTrajectory& Island::leg_at(double t) const {
    return *std::prev(std::ranges::upper_bound(legs.begin() + 1, legs.end(), t, {}, &LegTrajectory::start));
}

std::size_t Island::step_count() const {
    std::size_t count = 0;
    for (const LegTrajectory& leg : legs) count += leg.steps.size();
    return count;
}

// A contact that bears no load might as well be open, so it determines nothing.
std::optional<int> undetermined_at_start(const Assembly& assembly, std::vector<int> bodies) {
    const Island island = simulate_island(assembly, std::move(bodies), 0, {});
    if (!island.failure.empty()) return island.undetermined;
    const LegTrajectory& leg = island.legs.back();
    BasicDynamics<Large> dynamics(model_of(leg), leg.structure);
    dynamics.move_to(leg.last_state);
    BasicMode<Large> mode = leg.phases.back().mode;
    const Eigen::VectorXd force = snapshot_of(dynamics, mode, 0).force;
    const Eigen::VectorXd noise = dynamics.force_noise(dynamics.equations().force);
    for (const Touch& touch : model_of(leg).situation().touches) {
        if (force[touch.row] > noise[touch.row]) continue;
        mode.closed.reset(touch.row);
        if (touch.friction) mode.frictions[*touch.friction] = {};
    }
    return loose_body_in(model_of(leg), dynamics, mode);
}

Island simulate_island(const Assembly& assembly, std::vector<int> bodies, double horizon, const std::stop_token& stop) {
    Island island{.bodies = std::move(bodies), .horizon = horizon};
    IslandRun(assembly, island).run(stop);
    return island;
}

}  // namespace spinlab::mechanism
