#include "mechanisms/motion/history.hpp"

#include <algorithm>

namespace spinlab::mechanism {
namespace {

/// A phase that is shorter than this many seconds is part of the instant in which the next one begins.
constexpr double blink = 2e-11;

bool is_closed(Regime regime) { return regime != Regime::airborne; }

/// What a pair or a link did in the last phase that lasted, and what it has suffered since.
struct Record {
    Regime before = Regime::airborne;
    Regime now = Regime::airborne;
    bool struck = false;
    bool rebounded = false;
    bool is_stuck = false;
    bool was_stuck = false;
};

}  // namespace

class History::Writer {
public:
    Writer(const Assembly& assembly, History& history) : assembly_(assembly), history_(history) {}

    void add(const LegTrajectory& leg, bool is_last) {
        const LegModel& model = model_of(leg);
        for (const LinkInLeg& each : model.situation().links) {
            const Link& link = *each.link;
            if (link.until == leg.start && link.start < link.until && leg.start > last_leg_start_)
                history_.events_.push_back({leg.start, "release", link.name});
        }
        last_leg_start_ = leg.start;
        auto impact = leg.impacts.begin();
        for (std::size_t i = 0; i < leg.phases.size(); ++i) {
            const double start = leg.phases[i].start;
            const bool is_final = i + 1 == leg.phases.size();
            const double end = is_final ? leg.end : leg.phases[i + 1].start;
            for (; impact != leg.impacts.end() && impact->t <= start; ++impact) note(model, *impact);
            if (end - start < blink &&
                !(is_final && is_last && (history_.changes_.empty() || reason_for(leg.ending).empty())))
                continue;
            observe(leg, leg.phases[i].mode, start + 0.618 * (end - start));
            report(history_.changes_.empty() ? 0 : start);
        }
    }

    void finish(double end) {
        for (auto& [pair, contact] : history_.pairs_) contact.stretches.back().end = end;
        for (auto& [name, joint] : history_.joints_) joint.stretches.back().end = end;
    }

private:
    void note(const LegModel& model, const Impact<Large>& impact) {
        for (const Touch& touch : model.situation().touches) {
            if (!impact.struck[touch.row]) continue;
            Record& record = pairs_[touch.site.pair()];
            // A knock that is only rounding, as where two pieces of a track join, is no event.
            record.struck = record.struck || impact.felt[touch.row] || !is_closed(record.before);
            // Bounces that are too small to feel end in a landing, and so does a chain that had to be cut short.
            if (impact.rebounded[touch.row] || impact.was_cut_short)
                record.rebounded = impact.felt[touch.row] && !impact.was_cut_short;
        }
        for (const Constraint& constraint : model.constraints()) {
            if (constraint.one_sided && !constraint.part.empty() && impact.felt[constraint.row])
                links_[constraint.part].struck = true;
        }
    }

    void observe(const LegTrajectory& leg, const BasicMode<Large>& mode, double t) {
        const LegModel& model = model_of(leg);
        for (auto& [pair, record] : pairs_) record.now = Regime::airborne;
        std::optional<Frame> frame;
        for (const Touch& touch : model.situation().touches) {
            if (!mode.closed[touch.row]) continue;
            if (!touch.friction && !frame) frame = model.frame_of(leg.state_at(t));
            const bool slips = touch.friction
                                   ? mode.frictions[*touch.friction].grip == Grip::slipping
                                   : std::abs(model.slip_of(touch, *frame)) > 1e-11 * model.situation().speed;
            Regime& regime = pairs_[touch.site.pair()].now;
            regime = slips || regime == Regime::slipping ? Regime::slipping : holds_as(touch.site.pair());
        }
        for (auto& [name, record] : links_) record.now = Regime::free;
        for (const LinkInLeg& each : model.situation().links) {
            if (each.stuck) {
                pairs_[*each.stuck].now = Regime::holding;
                pairs_[*each.stuck].is_stuck = true;
            } else if (const Regime regime = each.acts ? each.link->regime(each.state, mode) : Regime::free;
                       regime != Regime::free) {
                links_[each.link->name].now = regime;
                if (each.link->role == Link::Role::joint)
                    history_.joints_.try_emplace(each.link->name, ContactHistory{each.link->name});
            }
        }
    }

    [[nodiscard]] Regime holds_as(Pair pair) const {
        return assembly_.solids[pair.first].is_disc() || assembly_.solids[pair.second].is_disc() ? Regime::rolling
                                                                                                 : Regime::holding;
    }

    void report(double t) {
        const bool is_first = history_.changes_.empty();
        history_.changes_.push_back(t);
        for (auto& [pair, record] : pairs_) {
            const auto [entry, is_new] = history_.pairs_.try_emplace(pair);
            ContactHistory& contact = entry->second;
            if (is_new) contact = {history_.names_.emplace_back(assembly_.name_of(pair)), holds_as(pair)};
            if (is_first && !record.struck)
                record.before = record.now == Regime::slipping ? Regime::holding : record.now;
            forget_hop(record, contact, t);
            report_pair(record, contact.name, t);
            extend(contact, record.now, t);
            record = {.before = record.now, .was_stuck = record.is_stuck};
        }
        for (auto& [name, record] : links_) {
            if (const auto joint = history_.joints_.find(name); joint != history_.joints_.end()) {
                report_friction(record, name, t);
                extend(joint->second, record.now == Regime::free ? Regime::airborne : record.now, t);
            } else if (record.now != Regime::free) {
                const bool was_taut = is_first ? is_closed(record.now) : is_closed(record.before);
                emit(record.struck || (!was_taut && is_closed(record.now)), t, "taut", name);
                emit((was_taut || record.struck) && !is_closed(record.now), t, "slack", name);
            }
            record = {.before = record.now};
        }
    }

    /// A body passes a little beyond one piece of a track before the next takes it, and so may hop by a rounding error.
    void forget_hop(Record& record, ContactHistory& contact, double t) {
        constexpr double longest_hop = 1e-7;
        if (!is_closed(record.now) || is_closed(record.before) || contact.stretches.size() < 2) return;
        const double start = contact.stretches.back().start;
        const auto is_of_hop = [&](const Event& event) { return event.t >= start && event.part == contact.name; };
        if (t - start > longest_hop) return;
        const auto first = std::ranges::find_if(history_.events_, is_of_hop);
        if (first == history_.events_.end() || first->name != "leave") return;
        std::erase_if(history_.events_, is_of_hop);
        contact.stretches.pop_back();
        record.before = contact.stretches.back().regime;
        record.struck = record.rebounded = false;
    }

    void report_pair(const Record& record, std::string_view name, double t) {
        if (record.is_stuck) return emit(!record.was_stuck, t, "stick", name);
        const bool stays = is_closed(record.now);
        const bool bounces = record.struck && (record.rebounded || !stays);
        emit(bounces, t, "bounce", name);
        emit(stays && !bounces && (record.struck || !is_closed(record.before)), t, "land", name);
        emit(!stays && is_closed(record.before) && !bounces, t, "leave", name);
        report_friction(record, name, t);
    }

    void report_friction(const Record& record, std::string_view name, double t) {
        const bool holds = record.now == Regime::rolling || record.now == Regime::holding;
        emit(record.now == Regime::slipping && record.before != Regime::slipping, t, "slip", name);
        emit(holds && record.before == Regime::slipping, t, record.now == Regime::rolling ? "roll" : "hold", name);
    }

    void emit(bool happened, double t, std::string_view event, std::string_view part) {
        if (happened) history_.events_.push_back({t, event, part});
    }

    static void extend(ContactHistory& contact, Regime regime, double t) {
        std::vector<Stretch>& stretches = contact.stretches;
        if (stretches.empty() && t > 0) stretches.push_back({0, t, Regime::airborne});
        if (!stretches.empty() && stretches.back().regime == regime) return;
        if (!stretches.empty()) stretches.back().end = t;
        stretches.push_back({t, t, regime});
    }

    const Assembly& assembly_;
    History& history_;
    std::map<Pair, Record> pairs_;
    std::map<std::string_view, Record> links_;
    double last_leg_start_ = 0;
};

History::History(const Assembly& assembly, const std::deque<LegTrajectory>& legs) {
    Writer writer(assembly, *this);
    for (const LegTrajectory& leg : legs) writer.add(leg, &leg == &legs.back());
    writer.finish(legs.back().end);
}

Regime regime_at(const ContactHistory& contact, double t) {
    return std::prev(
               std::ranges::upper_bound(contact.stretches.begin() + 1, contact.stretches.end(), t, {}, &Stretch::start))
        ->regime;
}

}  // namespace spinlab::mechanism
