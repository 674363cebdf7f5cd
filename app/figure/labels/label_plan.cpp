#include "app/figure/labels/label_plan.hpp"

#include <algorithm>
#include <numeric>
#include "app/figure/text/font.hpp"

namespace spinlab::figure {
namespace {

// In the units of `stance_costs`.
constexpr double cost_of_a_change = 7;
constexpr double cost_of_no_value = 8;
constexpr double worth_of_staying = 15;

/// One label in all the sheets that have it.
struct Career {
    struct Appearance {
        std::size_t sheet;
        std::size_t tag;
        /// These add up to 1.
        double weight;
    };

    std::vector<Appearance> appearances;
    double bare_width = 0;
    /// With its longest value, or 0 if it has none.
    double full_width = 0;
    std::size_t longest_value = 0;
    bool needs_value = false;
    const Itinerary* before = nullptr;
};

class Planner {
public:
    Planner(std::span<const Sheet> sheets, const Box& area, const LabelPlan* before) : sheets_(sheets), area_(area) {
        for (std::size_t i = 0; i < sheets.size(); ++i) {
            placed_.emplace_back(sheets[i].tags.size());
            for (std::size_t k = 0; k < sheets[i].tags.size(); ++k) enlist(i, k, before);
        }
        for (auto& [id, career] : careers_) {
            const double sum = std::transform_reduce(career.appearances.begin(), career.appearances.end(), 0.0,
                                                     std::plus(), [](const auto& each) { return each.weight; });
            for (auto& each : career.appearances) each.weight /= sum;
        }
    }

    // All symbols get a place before any value takes room.
    LabelPlan plan() {
        LabelPlan plan;
        for (const auto& [id, career] : careers_) {
            if (career.before) settle(career, *career.before);
        }
        for (const bool with_values : {false, true}) {
            for (const std::string* id : order_) {
                const Career& career = careers_.at(*id);
                if (career.before && !with_values) continue;
                for (const auto& each : career.appearances) placed_[each.sheet][each.tag] = {};
                settle(career, plan[*id] = best_for(career, with_values && career.full_width > 0));
            }
        }
        return plan;
    }

private:
    void settle(const Career& career, const Itinerary& chosen) {
        for (const auto& each : career.appearances)
            placed_[each.sheet][each.tag] =
                place(career, each, sheets_[each.sheet].t < chosen.change ? chosen.first : chosen.second);
    }

    // The start is what a class looks at longest.
    void enlist(std::size_t sheet, std::size_t index, const LabelPlan* before) {
        const Tag& tag = sheets_[sheet].tags[index];
        const auto [entry, is_new] = careers_.try_emplace(tag.id);
        Career& career = entry->second;
        if (is_new) {
            order_.push_back(&entry->first);
            career.bare_width = width_of(tag.text, tag.size);
            if (before && before->contains(tag.id)) career.before = &before->at(tag.id);
        }
        if (tag.value.size() > career.longest_value) {
            career.longest_value = tag.value.size();
            career.full_width = std::max(career.full_width, width_of(tag.text + tag.value, tag.size));
        }
        career.needs_value = career.needs_value || tag.needs_value;
        career.appearances.push_back({sheet, index, sheet == 0 ? 5.0 : 1.0});
    }

    [[nodiscard]] Placement place(const Career& career, const Career::Appearance& when, Stance stance) const {
        return placement_of(sheets_[when.sheet].tags[when.tag], stance.place,
                            std::max(stance.has_value ? career.full_width : 0, career.bare_width), area_);
    }

    [[nodiscard]] double clash_at(const Career& career, const Career::Appearance& when, Stance stance) const {
        const Sheet& sheet = sheets_[when.sheet];
        return Clash(sheet.tags[when.tag], place(career, when, stance), sheet.drawn, placed_[when.sheet]).cost();
    }

    /// Each with what it costs where it covers nothing, from the cheapest on.
    [[nodiscard]] std::vector<std::pair<double, Stance>> stances_for(const Career& career, bool with_value) const {
        const auto& [sheet, tag, weight] = career.appearances.front();
        const std::span<const double> costs = stance_costs(sheets_[sheet].tags[tag].kind);
        std::vector<std::pair<double, Stance>> stances;
        for (std::size_t i = 0; i < costs.size(); ++i) {
            if (std::isinf(costs[i])) continue;
            for (const Stance stance : {Stance{i, false}, Stance{i, true}}) {
                if (stance.has_value && !with_value) continue;
                const double lack =
                    with_value && !stance.has_value ? cost_of_no_value * (career.needs_value ? 2 : 1) : 0;
                const bool stays = career.before && career.before->first == stance;
                stances.emplace_back(costs[i] + lack - (stays ? worth_of_staying : 0), stance);
            }
        }
        std::ranges::stable_sort(stances, {}, &std::pair<double, Stance>::first);
        return stances;
    }

    // For each appearance, `until` holds the cheapest stance for the time before it, and `from` that for the rest. A
    // stance is given up as soon as it can improve on none of them.
    [[nodiscard]] Itinerary best_for(const Career& career, bool with_value) const {
        using Offer = std::pair<double, Stance>;
        const std::size_t count = career.appearances.size();
        std::vector<Offer> until(count + 1, {std::numeric_limits<double>::infinity(), {}});
        std::vector<Offer> from = until;
        const auto offer = [&](Offer& best, double cost, Stance stance) {
            if (cost < best.first) best = {cost, stance};
        };
        std::vector<double> sums(count + 1);
        for (const auto& [own, stance] : stances_for(career, with_value)) {
            if (own >= until[count].first) break;
            const bool may_change = until[count].first > cost_of_a_change - (career.before ? worth_of_staying : 0);
            std::size_t done = 0;
            for (; done < count && (may_change || sums[done] + own < until[count].first); ++done) {
                const auto& when = career.appearances[done];
                sums[done + 1] = sums[done] + when.weight * clash_at(career, when, stance);
            }
            for (std::size_t i = 1; i <= count && done == count; ++i) {
                offer(until[i], sums[i] + own, stance);
                offer(from[i - 1], sums[count] - sums[i - 1] + own, stance);
            }
        }
        Itinerary best{until[count].second, until[count].second};
        double least = until[count].first;
        for (std::size_t i = 1; i < count; ++i) {
            const double cost = until[i].first + from[i].first + cost_of_a_change;
            const bool keeps_start = !career.before || until[i].second == best.first;
            if (cost >= least || !keeps_start) continue;
            const double change =
                std::midpoint(sheets_[career.appearances[i - 1].sheet].t, sheets_[career.appearances[i].sheet].t);
            std::tie(least, best) = std::pair(cost, Itinerary{until[i].second, from[i].second, change});
        }
        return with_value && !best.first.has_value && best.first == best.second ? with_early_value(career, best) : best;
    }

    /// A label that lacks room for its value only late in the run has it until then.
    [[nodiscard]] Itinerary with_early_value(const Career& career, const Itinerary& bare) const {
        for (const auto& offer : stances_for(career, true)) {
            if (offer.first > cost_of_no_value / 4) break;
            const Stance full = offer.second;
            const auto crowded = std::ranges::find_if(career.appearances, [&](const auto& when) {
                return clash_at(career, when, full) > clash_at(career, when, bare.first);
            });
            if (3 * (crowded - career.appearances.begin()) > std::ssize(career.appearances))
                return {full, bare.first, sheets_[std::prev(crowded)->sheet].t};
        }
        return bare;
    }

    std::span<const Sheet> sheets_;
    Box area_;
    std::map<std::string, Career> careers_;
    /// As they first appear.
    std::vector<const std::string*> order_;
    /// For each tag of each sheet.
    std::vector<std::vector<Placement>> placed_;
};

bool leader_strikes(const Placement& one, const Box& box) {
    return one.leader && passage(*one.leader, nearest_in(one.box, *one.leader), box);
}

/// Whether one would take the label for that of this point, by where it stands or by where its leader runs.
bool points_to(const Placement& label, const Point& other, double size) {
    const double distance = label.box.squaredExteriorDistance(other);
    if (!label.leader) return distance < 0.8 * label.box.squaredExteriorDistance(label.owner);
    const bool is_elsewhere = (other - label.owner).squaredNorm() > size * size;
    return distance < size * size ||
           (is_elsewhere && leader_strikes(label, box_about(other, Vector2::Constant(size / 2))));
}

}  // namespace

Clash::Clash(const Tag& tag, const Placement& placement, const Occupancy& drawn, std::span<const Placement> others) {
    const Occupancy::Layers under = drawn.under(placement.box);
    with_fill = under[Occupancy::fills_and_trails] && tag.kind != Tag::Kind::body;
    with_ink = under[Occupancy::ink];
    with_arrow_or_label = under[Occupancy::arrows_and_notes];
    const Vector2 room(0.55 * tag.size, 1);
    const Box own(placement.box.min() - room, placement.box.max() + room);
    for (const Placement& other : others) {
        if (with_arrow_or_label || other.box.isEmpty()) continue;
        with_arrow_or_label = other.box.intersects(own);
        misleads = misleads || (other.text != tag.text && points_to(placement, other.owner, tag.size));
        with_ink = with_ink || leader_strikes(other, own) || leader_strikes(placement, other.box);
    }
}

LabelPlan plan_labels(std::span<const Sheet> sheets, const Box& area, const LabelPlan* before) {
    return Planner(sheets, area, before).plan();
}

}  // namespace spinlab::figure
