#include "scenes/mechanisms/motion/leg.hpp"

#include <algorithm>

#include "scenes/language/text.hpp"
#include "scenes/mechanisms/kinds/weld.hpp"
#include "scenes/mechanisms/motion/along_track.hpp"
#include "scenes/mechanisms/motion/blows.hpp"
#include "scenes/mechanisms/motion/crowd_leg.hpp"
#include "scenes/mechanisms/motion/formula_faults.hpp"
#include "scenes/mechanisms/motion/leg_supervisor.hpp"
#include "scenes/run.hpp"

namespace spinlab::mechanism {
namespace {

/// A leg is the unit in which islands keep pace with each other, and in which a long run is computed again.
constexpr std::size_t most_steps = 256;
/// Steps that all fit in this share of the typical time are held back by rounding.
constexpr double crawl = 2e-3;

/// So many kinks in a row, each as quick as a crawl, are a formula that chatters.
constexpr int most_quick_kinks = 50;

class LegRun {
public:
    LegRun(const Assembly& assembly, const LegStart& start, std::span<GateWatch> gates)
        : assembly_(assembly), situation_(start.situation), change_(start.change), gates_(gates) {}

    LegResult run(double horizon, const std::stop_token& stop) && {
        switch_links(situation_);
        do {
            if (situation_.needs_pairs()) situation_.take(find_pairs(assembly_, situation_));
            if (!situation_.crowd && !situation_.only_paused) find_touches(assembly_, situation_, change_);
        } while (sticks());
        for (auto& [body, distance] : situation_.distances)
            distance = AlongTrack(assembly_, situation_, body, situation_.frame).distance();
        result_.failure = formula_fault(assembly_, situation_);
        if (result_.failure.empty()) result_.failure = deal_blows(assembly_, situation_);
        if (!result_.failure.empty()) {
            // A run that stops at once must still show its start.
            if (situation_.frame.t > 0) return std::move(result_);
            situation_.touches.clear();
            std::erase_if(situation_.links, [](const LinkInLeg& each) { return each.link->is_live(); });
            horizon = 0;
        }
        const double next = next_switch(assembly_, situation_);
        const Handover handover = situation_.crowd ? go_in_short_steps(next, horizon) : go_exactly(next, horizon, stop);
        if (handover.link) end_link(situation_.links[*handover.link]);
        if (handover.loop) cross_loop(situation_.loops[*handover.loop]);
        if (result_.failure.empty() && result_.ended_link.empty())
            result_.next = {std::move(situation_), handover.sites};
        return std::move(result_);
    }

private:
    Handover go_in_short_steps(double next_switch, double horizon) {
        CrowdLeg leg = simulate_crowd(assembly_, std::move(situation_), next_switch, horizon, gates_);
        result_.record = std::move(leg.record);
        result_.failure = std::move(leg.failure);
        if (!result_.record) return {};
        result_.is_at_horizon = result_.record->path().ending == Ending::duration_reached;
        take_over(std::move(leg.next));
        return leg.handover;
    }

    Handover go_exactly(double next_switch, double horizon, const std::stop_token& stop) {
        Rattle rattle = situation_.rattle;
        const auto model = std::make_shared<const LegModel>(assembly_, std::move(situation_));
        const Situation& first = model->situation();
        LegSupervisor supervisor(*model, gates_);
        result_.record = std::make_shared<const LegRecord>(
            simulate<Large>(model,
                            {first.frame.t, std::min(horizon, next_switch), first.heat, first.work, most_steps,
                             first.next_step, &supervisor, &rattle},
                            stop));
        const LegTrajectory& leg = result_.record->path();
        take_over(model->situation_at(leg.last_state, leg.end));
        situation_.rattle = std::move(rattle);
        situation_.next_step = leg.next_step;
        result_.is_at_horizon = leg.ending == Ending::duration_reached && next_switch > horizon;
        const bool is_brief = leg.end - leg.start < crawl * leg.structure.typical_time();
        situation_.quick_kinks = is_brief && supervisor.handover().is_at_kink ? situation_.quick_kinks + 1 : 0;
        const bool crawls = (is_brief && leg.steps.size() >= most_steps && leg.phases.size() == 1) ||
                            situation_.quick_kinks > most_quick_kinks;
        situation_.only_paused = leg.ending == Ending::interrupted && !supervisor.has_interrupted() && !crawls;
        if (reason_for(leg.ending).empty() && !crawls)
            return leg.ending == Ending::interrupted ? supervisor.handover() : Handover();
        result_.gave_up = true;
        find_way_out(leg);
        return {leg.end > leg.start ? SiteChange() : change_};
    }

    void take_over(Situation next) {
        situation_ = std::move(next);
        const LegTrajectory& leg = result_.record->path();
        for (LinkInLeg& each : situation_.links) {
            if (each.acts && each.link->can_end && (leg.end > leg.start || reason_for(leg.ending).empty()))
                each.link->adapt(each.state, leg.phases.back().mode.as_seen(leg.structure));
        }
    }

    // A wheel with no inertia may come loose in mid-run, as when it leaves the ground or its rope goes slack. It then
    // moves as a very light one would: it spins on, unless friction stops it at once.
    void find_way_out(const LegTrajectory& leg) {
        if (leg.ending == Ending::cancelled) {
            result_.failure = reason_for(leg.ending);
        } else if (std::string fault = fault_ahead(leg, crawl * leg.structure.typical_time()); !fault.empty()) {
            result_.failure = std::move(fault);
        } else if (leg.ending == Ending::undetermined || model_of(leg).masses().isZero(0)) {
            if (leg.end > 0 && !std::exchange(situation_.has_idling_wheels, true)) return;
            result_.undetermined = model_of(leg).body_with(leg.undetermined_velocity);
            result_.failure = i18n("nothing determines how %1 moves, since it has no mass or no inertia.",
                                   {assembly_.solid_of(*result_.undetermined).name});
        } else if (const auto body = racing_body(leg)) {
            result_.failure = i18n("%1 would have to move infinitely fast, since it has no mass or no inertia.",
                                   {assembly_.solid_of(*body).name});
        } else {
            constexpr int most_relapses = 16;
            const bool is_relapse = leg.end - situation_.exact_since < leg.structure.typical_time();
            situation_.crowd = {.relapses = is_relapse ? std::min(situation_.relapses, most_relapses) : 0};
            situation_.rattle = {};
        }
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
        const auto touch = std::ranges::find_if(situation_.touches, [&](const Touch& each) {
            return each.bearing == Bearing::closed && assembly_.surface_of(each.site.pair()).sticks;
        });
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
        situation_.are_pairs_stale = true;
        std::erase_if(situation_.touches, [&](const Touch& each) { return each.site.pair() == pair; });
        return true;
    }

    void cross_loop(LoopPlace& place) {
        const double height = place.offset(assembly_, situation_.frame).y();
        const auto is_inside = [&](const LoopPlace& other) {
            return other.body == place.body && other.vertex == place.vertex && other.is_inside;
        };
        place.side = -place.side;
        // A body is in the loop or beside it as a whole, so its corners follow the one that has gone first.
        for (const LoopPlace& other : situation_.loops) {
            const bool is_ahead = other.body == place.body && other.track == place.track &&
                                  other.feature == place.feature && other.vertex != place.vertex &&
                                  other.side == place.side;
            if (!is_ahead) continue;
            place.is_inside = other.is_inside;
            return;
        }
        if (height >= assembly_.solids[place.track].outline.features[place.feature].radius) return;
        const double sunk = situation_.crowd ? deepest_overlap * situation_.length : situation_.touching;
        place.is_inside = height >= assembly_.solid_of(place.body).radius() - sunk &&
                          std::ranges::none_of(situation_.loops, is_inside);
    }

    void end_link(LinkInLeg& each) {
        if (auto successor = each.link->successor({situation_.frame, each.state, result_.record->path().last_state.q}))
            each = {std::move(successor), {}, true};
        else
            result_.ended_link = each.link->name;
    }

    const Assembly& assembly_;
    Situation situation_;
    SiteChange change_;
    std::span<GateWatch> gates_;
    LegResult result_;
};

}  // namespace

LegResult simulate_leg(const Assembly& assembly, const LegStart& start, double horizon, std::span<GateWatch> gates,
                       const std::stop_token& stop) {
    return LegRun(assembly, start, gates).run(horizon, stop);
}

// A contact that bears no load might as well be open, so it determines nothing.
std::optional<int> undetermined_at_start(const Assembly& assembly, std::vector<int> bodies) {
    const LegResult first = simulate_leg(assembly, {first_situation(assembly, std::move(bodies))}, 0);
    if (first.gave_up || !first.failure.empty()) return first.undetermined;
    const LegTrajectory& leg = first.record->path();
    BasicDynamics<Large> dynamics(model_of(leg), leg.structure);
    dynamics.move_to(leg.last_state);
    BasicMode<Large> mode = leg.phases.back().mode;
    if (!dynamics.solve(mode)) return std::nullopt;
    const Eigen::VectorXd noise = dynamics.force_noise(dynamics.equations().force);
    for (const Touch& touch : model_of(leg).situation().touches) {
        if (dynamics.solution().force[touch.row] > noise[touch.row]) continue;
        mode.closed.reset(touch.row);
        if (touch.friction) mode.frictions[*touch.friction] = {};
    }
    const auto loose = dynamics.solve(mode) ? dynamics.undetermined_velocity() : std::nullopt;
    return loose ? std::optional(model_of(leg).body_with(*loose)) : std::nullopt;
}

}  // namespace spinlab::mechanism
