#include "scenes/mechanisms/motion/islands.hpp"

#include <algorithm>
#include <list>

#include "engine/numerics/groups.hpp"
#include "scenes/language/text.hpp"
#include "scenes/mechanisms/motion/approaches.hpp"
#include "scenes/mechanisms/motion/readings.hpp"

namespace spinlab::mechanism {
namespace {

constexpr std::size_t bytes_for_legs = 80'000'000;

/// An island with the leg that it is on. That leg counts only once no other island can come near in it.
struct IslandRunner {
    Island* island;
    Chronicler chronicler;
    LegStart start;
    /// At the start of the leg, and at its end.
    std::vector<GateWatch> gates;
    std::vector<GateWatch> later_gates;
    LegResult leg;
    std::optional<Paths> paths;
    /// The other islands that come near in this leg and in theirs, and when.
    std::vector<std::pair<double, IslandRunner*>> approaches;
    /// It has no further leg. Others may still come near in this one.
    bool is_done = false;

    /// Of the first gate that ends the run.
    [[nodiscard]] double last_gate_time() const {
        double first = never;
        for (const GateWatch& watch : later_gates)
            first = std::min(first, watch.gate().ends ? watch.time().value_or(never) : never);
        return first;
    }
    [[nodiscard]] double end() const {
        return std::min(leg.record ? leg.record->path().end : start.situation.frame.t, last_gate_time());
    }
};

/// Lists of bodies that must move together, even while they are far apart.
std::vector<std::vector<int>> ties_of(const Assembly& assembly) {
    std::vector<std::vector<int>> ties;
    const auto bodies_named = [&](std::span<const Amount> amounts) {
        std::vector<int> named;
        for (const Amount& amount : amounts) {
            if (amount.live)
                std::ranges::copy(bodies_of_formula(assembly, amount.live->expression), std::back_inserter(named));
        }
        return named;
    };
    const auto tie = [&](std::vector<int> bodies, const std::vector<int>& named) {
        bodies.insert(bodies.end(), named.begin(), named.end());
        ties.push_back(std::move(bodies));
    };
    for (const auto& link : assembly.links) tie(link->bodies, bodies_named(link->amounts));
    for (const Gate& gate : assembly.gates) {
        if (gate.column) tie(bodies_of_column(assembly, *gate.column), {});
    }
    for (int first = 0; assembly.is_live && first < std::ssize(assembly.solids); ++first) {
        for (int second = first + 1; second < std::ssize(assembly.solids); ++second) {
            if (!assembly.may_meet({first, second})) continue;
            const Surface surface = assembly.surface_of({first, second});
            std::vector<int> named = bodies_named(std::array{surface.mu, surface.mu_s});
            if (!named.empty()) tie({assembly.solids[first].body, assembly.solids[second].body}, named);
        }
    }
    return ties;
}

class Schedule {
public:
    Schedule(Rehearsal& rehearsal, Motion& motion, const std::stop_token& stop)
        : rehearsal_(rehearsal), assembly_(*rehearsal.assembly), motion_(motion), stop_(stop) {}

    void run() {
        for (std::vector<int>& bodies : first_groups(assembly_)) {
            IslandRunner& runner =
                add_runner({first_situation(assembly_, std::move(bodies))}, Chronicler(assembly_, motion_.history));
            runner.gates = watches_for(assembly_, runner.start.situation);
            begin_leg(runner);
        }
        while (go_on()) {
        }
        for (IslandRunner& runner : runners_) {
            if (!runner.is_done) commit(runner, true);
            runner.island->chronicle = runner.chronicler.finish();
            for (const GateWatch& watch : runner.later_gates) {
                if (watch.time()) runner.island->chronicle.events.push_back({*watch.time(), "gate", watch.gate().name});
            }
        }
        // Events of one instant go by their islands, whose order does not depend on the duration.
        std::vector<Event> events;
        for (Island& island : motion_.islands)
            std::ranges::copy(std::exchange(island.chronicle.events, {}), std::back_inserter(events));
        motion_.history.events.insert(motion_.history.events.begin(), events.begin(), events.end());
        motion_.history.finish(motion_.end);
    }

private:
    /// Deals with the earliest thing that is still open. False if there is none.
    bool go_on() {
        IslandRunner* lagging = nullptr;
        std::tuple<double, IslandRunner*, IslandRunner*> approach{never, nullptr, nullptr};
        for (IslandRunner& runner : runners_) {
            if (!runner.is_done && (!lagging || runner.end() < lagging->end())) lagging = &runner;
            for (const auto& [t, other] : runner.approaches) {
                if (t < std::get<0>(approach)) approach = {t, &runner, other};
            }
        }
        if (!lagging) return false;
        const auto [t, one, other] = approach;
        if (t < std::min(lagging->end(), motion_.end))
            merge(*one, *other, t);
        else if (lagging->end() <= motion_.end)
            end_leg(*lagging);
        else
            return false;
        return true;
    }

    IslandRunner& add_runner(LegStart start, Chronicler chronicler) {
        Island& island = motion_.islands.emplace_back(assembly_, start.situation);
        return runners_.emplace_back(IslandRunner{&island, std::move(chronicler), std::move(start)});
    }

    void simulate(IslandRunner& runner, double horizon) {
        runner.paths.reset();
        runner.approaches.clear();
        for (IslandRunner& other : runners_)
            std::erase_if(other.approaches, [&](const auto& each) { return each.second == &runner; });
        for (LinkInLeg& each : runner.start.situation.links) {
            if (each.link->blow) each.link = motion_.present(each.link);
        }
        auto& known = rehearsal_.legs;
        const std::size_t number = leg_count_++;
        if (number < known.size()) {
            runner.leg = known[number]->result;
            runner.later_gates = known[number]->gates;
        } else {
            runner.later_gates = runner.gates;
            runner.leg = simulate_leg(assembly_, runner.start, horizon, runner.later_gates, stop_);
        }
        const double start = runner.start.situation.frame.t;
        if (start >= rehearsal_.until || !runner.leg.record || stop_.stop_requested()) return;
        rehearsed_bytes_ += runner.leg.record->bytes();
        if (number == known.size() && rehearsed_bytes_ < bytes_for_legs)
            known.push_back(
                std::make_shared<const Rehearsal::Leg>(Rehearsal::Leg{start, runner.leg, runner.later_gates}));
    }

    void begin_leg(IslandRunner& runner) {
        simulate(runner, motion_.end);
        for (IslandRunner& other : runners_) {
            if (&other == &runner || !runner.leg.record || !other.leg.record) continue;
            if (!may_come_near(runner.leg.record->model(), other.leg.record->model())) continue;
            for (IslandRunner* each : {&runner, &other}) {
                if (!each->paths) each->paths.emplace(each->leg.record->path());
            }
            if (const double t = runner.paths->first_approach(*other.paths); t != never)
                runner.approaches.emplace_back(t, &other);
        }
    }

    void commit(IslandRunner& runner, bool is_last) {
        const LegResult& leg = runner.leg;
        runner.island->add(runner.start, leg, spare_bytes_);
        runner.gates = runner.later_gates;
        if (!leg.record) return;
        runner.chronicler.add(*leg.record, is_last && !leg.gave_up);
        const std::size_t steps = leg.record->path().steps.size();
        step_count_ += steps;
        motion_.effort += static_cast<std::int64_t>(steps * runner.island->bodies.size());
    }

    void end_leg(IslandRunner& runner) {
        LegResult& leg = runner.leg;
        const bool is_at_gate = runner.last_gate_time() != never;
        const std::optional<std::int64_t> most_effort = rehearsal_.settings.most_effort;
        if (stop_.stop_requested() || (most_effort && motion_.effort > *most_effort))
            leg.failure = reason_for(Ending::cancelled);
        if (step_count_ > max_mechanism_steps)
            leg.failure = i18n("it has reached the limit of %1 steps.", {brief(max_mechanism_steps)});
        const bool ends_run = is_at_gate || !leg.next || !leg.failure.empty();
        runner.is_done = ends_run || leg.is_at_horizon;
        commit(runner, runner.is_done);
        if (!runner.is_done) {
            runner.start = std::move(*leg.next);
            return begin_leg(runner);
        }
        if (!ends_run) return;
        if (!leg.ended_link.empty() && !is_at_gate)
            motion_.history.events.push_back({runner.end(), "end", leg.ended_link});
        // What fails in the instant in which a gate ends the run is no part of it.
        const std::string failure = is_at_gate ? "" : leg.failure;
        if (!has_ended_ || runner.end() < motion_.end || failure.empty()) motion_.failure = failure;
        motion_.end = runner.end();
        has_ended_ = true;
    }

    void merge(IslandRunner& one, IslandRunner& other, double t) {
        for (IslandRunner* each : {&one, &other}) {
            simulate(*each, t);
            commit(*each, false);
            each->island->end = t;
        }
        const bool is_first = one.island->bodies < other.island->bodies;
        IslandRunner& first = is_first ? one : other;
        IslandRunner& second = is_first ? other : one;
        first.island->chronicle = first.chronicler.finish();
        second.island->chronicle = second.chronicler.finish();
        first.chronicler.absorb(second.chronicler);
        const SiteChange& change = first.leg.next->change.met || first.leg.next->change.left ? first.leg.next->change
                                                                                             : second.leg.next->change;
        IslandRunner& both =
            add_runner({merged(std::move(first.leg.next->situation), second.leg.next->situation), change},
                       std::move(first.chronicler));
        both.gates = first.gates;
        both.gates.insert(both.gates.end(), second.gates.begin(), second.gates.end());
        runners_.remove_if([&](const IslandRunner& each) { return &each == &one || &each == &other; });
        begin_leg(both);
    }

    Rehearsal& rehearsal_;
    const Assembly& assembly_;
    Motion& motion_;
    const std::stop_token& stop_;
    std::list<IslandRunner> runners_;
    std::size_t spare_bytes_ = bytes_for_legs;
    std::size_t step_count_ = 0;
    std::size_t leg_count_ = 0;
    std::size_t rehearsed_bytes_ = 0;
    bool has_ended_ = false;
};

}  // namespace

std::vector<std::vector<int>> first_groups(const Assembly& assembly) {
    const int count = static_cast<int>(assembly.bodies.size());
    Groups groups(count);
    const auto join = [&](const std::vector<int>& bodies) {
        for (const int body : bodies) {
            if (body != room) groups.join(body, std::ranges::max(bodies));
        }
    };
    for (const std::vector<int>& tied : ties_of(assembly)) join(tied);
    const Frame frame = assembly.first_frame();
    std::vector<std::vector<int>> lists(count);
    for (int other = 1; other < count; ++other) {
        for (int one = 1; one < other; ++one) {
            if (groups[one] != groups[other] && are_near(assembly, one, other, frame)) groups.join(one, other);
        }
    }
    for (int body = 1; body < count; ++body) lists[groups[body]].push_back(body);
    std::erase(lists, std::vector<int>());
    return lists;
}

// An island that has failed in its first instant leaves its bodies to those that it was made of.
std::vector<std::shared_ptr<const LegRecord>> Motion::legs_at(double t) const {
    std::vector<std::shared_ptr<const LegRecord>> legs;
    BitSet found;
    std::for_each(islands.rbegin(), islands.rend(), [&](const Island& island) {
        if (island.start > t || !island.has_legs() || found[island.bodies.front()]) return;
        for (const int body : island.bodies) found.set(body);
        legs.push_back(island.leg_at(t));
    });
    std::ranges::sort(legs, {}, [](const auto& leg) { return leg->model().situation().bodies.front(); });
    return legs;
}

const std::shared_ptr<const Link>& Motion::present(const std::shared_ptr<const Link>& link) const {
    const auto own = std::ranges::find(blows, link->name, &Link::name);
    return own == blows.end() ? link : *own;
}

Motion simulate_islands(Rehearsal& rehearsal, const std::stop_token& stop) {
    Motion motion{.end = rehearsal.settings.duration, .blows = rehearsal.blows};
    Schedule(rehearsal, motion, stop).run();
    return motion;
}

}  // namespace spinlab::mechanism
