#include "scenes/mechanisms/motion/history.hpp"

#include <algorithm>

namespace spinlab::mechanism {
namespace {

bool is_closed(Regime regime) { return regime != Regime::airborne; }

void extend(ContactHistory& contact, Regime regime, double t) {
    std::vector<Stretch>& stretches = contact.stretches;
    if (stretches.empty() && t > 0) stretches.push_back({0, t, Regime::airborne});
    if (!stretches.empty() && stretches.back().regime == regime) return;
    if (!stretches.empty()) stretches.back().end = t;
    stretches.push_back({t, t, regime});
}

}  // namespace

void History::finish(double end) {
    for (auto& [pair, contact] : pairs) contact.stretches.back().end = end;
    for (auto& [name, joint] : joints) joint.stretches.back().end = end;
    std::ranges::stable_sort(approximations, {}, &Approximation::start);
    for (auto next = approximations.begin(); next != approximations.end() && next->start < end;) {
        Approximation whole = *next;
        for (; next != approximations.end() && next->start <= whole.end + blink; ++next)
            whole.end = std::max(whole.end, next->end);
        events.push_back({whole.start, approximate_event, whole.body});
        if (whole.end < end) events.push_back({whole.end, exact_event, whole.body});
    }
}

void Chronicler::add(const LegRecord& leg, bool is_last) {
    const LegTrajectory& path = leg.path();
    const LegModel& model = leg.model();
    for (const LinkInLeg& each : model.situation().links) {
        const Link& link = *each.link;
        tell(link.until == path.start && link.start < link.until && path.start > last_leg_start_, path.start, "release",
             link.name);
        tell(link.blow && link.blow->time == path.start && path.start > last_leg_start_, path.start, "blow", link.name);
    }
    last_leg_start_ = path.start;
    if (auto& all = history_.approximations; leg.is_approximate() && !all.empty() && all.back().end == path.start)
        all.back().end = path.end;
    else if (leg.is_approximate())
        all.push_back({path.start, path.end, assembly_.solid_of(model.situation().bodies.front()).name});
    auto impact = path.impacts.begin();
    for (std::size_t i = 0; i < path.phases.size(); ++i) {
        const double start = path.phases[i].start;
        const bool is_final = i + 1 == path.phases.size();
        const double end = is_final ? path.end : path.phases[i + 1].start;
        for (; impact != path.impacts.end() && impact->t <= start; ++impact) note(model, *impact);
        if (end - start < blink && !(is_final && is_last)) continue;
        // What is seen must not depend on where the run ends, which may be before a slip has grown enough to show.
        const bool is_cut = is_final && is_last && path.ending == Ending::duration_reached;
        const auto& step = path.steps[leg.is_approximate() ? path.steps.index_at(start) : path.steps.size() - 1];
        const double until = is_cut || leg.is_approximate() ? step.start + step.length : end;
        follow_phase(leg, path.phases[i].mode.as_seen(path.structure), start, until);
    }
    for (; impact != path.impacts.end(); ++impact) note(model, *impact);
}

// No change of mode tells when a slip begins on a smooth surface, and a live force may start one at any time.
void Chronicler::follow_phase(const LegRecord& leg, const BasicMode<Large>& mode, double start, double end) {
    const auto is_smooth = [&](const Touch& touch) { return mode.closed[touch.row] && !touch.friction; };
    const bool by_steps =
        assembly_.is_live && !leg.is_approximate() && std::ranges::any_of(leg.model().situation().touches, is_smooth);
    const auto& steps = leg.path().steps;
    for (std::size_t next = steps.size() > 0 ? steps.index_at(start) + 1 : 0;; ++next) {
        const double until = by_steps && next < steps.size() ? std::min(end, steps[next].start) : end;
        if (until - start >= blink || until == end) {
            observe(leg, mode, start + 0.618 * (until - start));
            report(has_begun_ ? start : 0);
            start = until;
        }
        if (until == end) return;
    }
}

Chronicle Chronicler::finish() { return {std::exchange(events_, {}), std::exchange(changes_, {})}; }

void Chronicler::absorb(Chronicler& other) {
    pairs_.merge(other.pairs_);
    links_.merge(other.links_);
    last_leg_start_ = std::max(last_leg_start_, other.last_leg_start_);
    has_begun_ = has_begun_ || other.has_begun_;
}

void Chronicler::note(const LegModel& model, const Impact<Large>& impact) {
    for (const Touch& touch : model.situation().touches) {
        if (!impact.struck[touch.row]) continue;
        Record& record = pairs_[touch.site.pair()];
        // A knock that is only rounding, as where two pieces of a track join, is no event.
        record.struck = record.struck || impact.felt[touch.row];
        // Bounces that are too small to feel end in a landing.
        if (impact.rebounded[touch.row]) record.rebounded = impact.felt[touch.row];
    }
    for (const Constraint& constraint : model.constraints()) {
        if (constraint.one_sided && !constraint.part.empty() && impact.felt[constraint.row])
            links_[constraint.part].struck = true;
    }
}

void Chronicler::observe(const LegRecord& leg, const BasicMode<Large>& mode, double t) {
    const LegModel& model = leg.model();
    for (auto& [pair, record] : pairs_) record.now = Regime::airborne;
    std::optional<Frame> frame;
    const double at_rest = (leg.is_approximate() ? deepest_overlap : 1e-11) * model.situation().speed;
    for (const Touch& touch : model.situation().touches) {
        if (!mode.closed[touch.row]) continue;
        const Grip grip = touch.friction ? mode.frictions[*touch.friction].grip : Grip::apart;
        if (grip == Grip::apart && !frame) frame = leg.frame_at(t);
        const bool slips =
            grip == Grip::apart ? std::abs(model.slip_of(touch, *frame)) > at_rest : grip == Grip::slipping;
        Regime& regime = pairs_[touch.site.pair()].now;
        regime = slips || regime == Regime::slipping ? Regime::slipping : holds_as(touch.site.pair());
    }
    observe_links(model, mode);
}

void Chronicler::observe_links(const LegModel& model, const BasicMode<Large>& mode) {
    for (auto& [name, record] : links_) record.now = Regime::free;
    for (const LinkInLeg& each : model.situation().links) {
        if (each.stuck) {
            pairs_[*each.stuck].now = Regime::holding;
            pairs_[*each.stuck].is_stuck = true;
        } else if (const Regime regime = each.acts ? each.link->regime(each.state, mode) : Regime::free;
                   regime != Regime::free) {
            links_[each.link->name].now = regime;
            links_[each.link->name].is_rope = each.link->role != Link::Role::joint;
            if (each.link->rubs) history_.joints.try_emplace(each.link->name, ContactHistory{each.link->name});
        }
    }
}

Regime Chronicler::holds_as(Pair pair) const {
    return assembly_.solids[pair.first].is_disc() || assembly_.solids[pair.second].is_disc() ? Regime::rolling
                                                                                             : Regime::holding;
}

void Chronicler::report(double t) {
    const bool is_first = !std::exchange(has_begun_, true);
    changes_.push_back(t);
    if (!is_first) pass_seams();
    for (auto& [pair, record] : pairs_) {
        const auto [entry, is_new] = history_.pairs.try_emplace(pair);
        ContactHistory& contact = entry->second;
        if (is_new) contact = {history_.names.emplace_back(assembly_.name_of(pair)), holds_as(pair)};
        if (is_first && !record.struck) record.before = record.now == Regime::slipping ? Regime::holding : record.now;
        forget_hop(record, contact, t);
        report_pair(record, contact.name, t);
        extend(contact, record.now, t);
        record = {.before = record.now, .was_stuck = record.is_stuck};
    }
    std::erase_if(pairs_, [](const auto& entry) { return !is_closed(entry.second.before); });
    for (auto& [name, record] : links_) {
        report_link(record, name, t, is_first);
        record = {.before = record.now};
    }
}

void Chronicler::report_link(const Record& record, std::string_view name, double t, bool is_first) {
    if (record.is_rope) {
        const bool was_taut = is_first ? is_closed(record.now) : is_closed(record.before);
        tell(record.struck || (!was_taut && is_closed(record.now)), t, "taut", name);
        tell((was_taut || record.struck) && !is_closed(record.now), t, "slack", name);
    }
    const auto joint = history_.joints.find(name);
    if (joint == history_.joints.end()) return;
    report_friction(record, name, t);
    extend(joint->second, record.now == Regime::free ? Regime::airborne : record.now, t);
}

/// A body that goes on from one track to the next neither leaves nor lands.
void Chronicler::pass_seams() {
    for (auto& [pair, record] : pairs_) {
        const Solid& track = assembly_.solids[pair.first];
        if (!track.is_track() || record.struck || is_closed(record.before) == is_closed(record.now)) continue;
        for (const auto& [other_pair, other] : pairs_) {
            const Solid& next = assembly_.solids[other_pair.first];
            if (!next.is_track()) break;
            if (other_pair.second != pair.second || other_pair == pair || next.body != track.body ||
                !go_on_from_each_other(track.outline, next.outline))
                continue;
            if (is_closed(record.before))
                record.passes_on = record.passes_on || is_closed(other.now);
            else if (is_closed(other.before))
                record.before = other.before;
        }
    }
}

/// A body passes a little beyond one piece of a track before the next takes it, and so may hop by a rounding error.
void Chronicler::forget_hop(Record& record, ContactHistory& contact, double t) {
    constexpr double longest_hop = 1e-7;
    if (!is_closed(record.now) || is_closed(record.before) || contact.stretches.size() < 2) return;
    const double start = contact.stretches.back().start;
    if (t - start > longest_hop) return;
    const auto is_of_hop = [&](const Event& event) { return event.part == contact.name; };
    const auto first = std::find_if(std::ranges::lower_bound(events_, start, {}, &Event::t), events_.end(), is_of_hop);
    if (first == events_.end() || first->name != "leave") return;
    events_.erase(std::remove_if(first, events_.end(), is_of_hop), events_.end());
    contact.stretches.pop_back();
    record.before = contact.stretches.back().regime;
    record.struck = record.rebounded = false;
}

void Chronicler::report_pair(const Record& record, std::string_view name, double t) {
    if (record.is_stuck) return tell(!record.was_stuck, t, "stick", name);
    const bool stays = is_closed(record.now);
    const bool bounces = record.struck && (record.rebounded || !stays);
    tell(bounces, t, "bounce", name);
    tell(stays && !bounces && (record.struck || !is_closed(record.before)), t, "land", name);
    tell(!stays && is_closed(record.before) && !bounces && !record.passes_on, t, "leave", name);
    report_friction(record, name, t);
}

void Chronicler::report_friction(const Record& record, std::string_view name, double t) {
    const bool holds = record.now == Regime::rolling || record.now == Regime::holding;
    tell(record.now == Regime::slipping && record.before != Regime::slipping, t, "slip", name);
    tell(holds && record.before == Regime::slipping, t, record.now == Regime::rolling ? "roll" : "hold", name);
}

void Chronicler::tell(bool happened, double t, std::string_view event, std::string_view part) {
    if (happened) events_.push_back({t, event, part});
}

Regime regime_at(const ContactHistory& contact, double t) {
    return std::prev(
               std::ranges::upper_bound(contact.stretches.begin() + 1, contact.stretches.end(), t, {}, &Stretch::start))
        ->regime;
}

}  // namespace spinlab::mechanism
