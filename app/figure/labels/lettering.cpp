#include "app/figure/labels/lettering.hpp"

#include <algorithm>
#include <numbers>
#include <utility>
#include "app/figure/text/font.hpp"

namespace spinlab::figure {
namespace {

class Letterer {
public:
    Letterer(const Sheet& sheet, const LabelPlan& plan, const Box& area)
        : sheet_(sheet), area_(area), placed_(sheet.tags.size()), has_values_(sheet.tags.size()) {
        for (std::size_t i = 0; i < placed_.size(); ++i) {
            const auto planned = plan.find(sheet.tags[i].id);
            if (planned != plan.end())
                take(i, sheet.t < planned->second.change ? planned->second.first : planned->second.second);
        }
        // Those that were planned last give way first.
        for (std::size_t i = placed_.size(); i-- > 0;) {
            if (placed_[i].box.isEmpty() || !step_aside(i)) search(i);
        }
    }

    [[nodiscard]] const Placement& placement(std::size_t i) const { return placed_[i]; }
    [[nodiscard]] std::string text(std::size_t i) const {
        return sheet_.tags[i].text + (has_values_[i] ? sheet_.tags[i].value : "");
    }

private:
    void take(std::size_t i, Stance stance) {
        has_values_[i] = stance.has_value;
        placed_[i] = placement_of(sheet_.tags[i], stance.place, width_of(text(i), sheet_.tags[i].size), area_);
    }

    /// By the least that clears it of ink too, or else of arrows and labels. False if there is no such place.
    bool step_aside(std::size_t i) {
        constexpr int ways = 8;
        constexpr int steps = 6;
        const Tag& tag = sheet_.tags[i];
        const Placement planned = std::exchange(placed_[i], {});
        Placement best;
        for (int k = ways - 1; k < ways * (steps + 1); ++k) {
            const int step = k / ways;
            Placement moved = planned;
            moved.box.translate(0.12 * tag.size * step * direction_at(2 * std::numbers::pi * k / ways));
            if (step > 0 && !area_.contains(moved.box)) continue;
            const Clash clash(tag, moved, sheet_.drawn, placed_);
            if (clash.with_arrow_or_label) continue;
            if (best.box.isEmpty() || !clash.with_ink) best = moved;
            if (!clash.with_ink) break;
        }
        placed_[i] = best;
        return !best.box.isEmpty();
    }

    void search(std::size_t i) {
        const Tag& tag = sheet_.tags[i];
        const std::span<const double> costs = stance_costs(tag.kind);
        std::pair best(std::numeric_limits<double>::infinity(), Stance());
        for (const bool has_value : {true, false}) {
            const double width = width_of(tag.text + (has_value ? tag.value : ""), tag.size);
            for (std::size_t place = 0; place < costs.size(); ++place) {
                const double own = costs[place] + (has_value ? 0 : 6);
                if (own >= best.first) continue;
                const double cost =
                    own + Clash(tag, placement_of(tag, place, width, area_), sheet_.drawn, placed_).cost();
                if (cost < best.first) best = {cost, {place, has_value}};
            }
        }
        take(i, best.second);
        Placement found = std::exchange(placed_[i], {});
        if (Clash(tag, found, sheet_.drawn, placed_).with_arrow_or_label)
            found = nearest_free(tag, found).value_or(found);
        placed_[i] = found;
    }

    /// In a thicket of arrows, it goes out along a spiral.
    [[nodiscard]] std::optional<Placement> nearest_free(const Tag& tag, const Placement& taken) const {
        constexpr double golden_angle = 2.39996;
        const Point& owner = tag.anchors[0].at;
        for (int k = 1; k < 1500; ++k) {
            const Point centre = owner + 0.5 * tag.size * std::sqrt(k) * direction_at(golden_angle * k);
            const Placement there{box_about(centre, taken.box.sizes() / 2), owner, owner, tag.text};
            if (area_.contains(there.box) && !Clash(tag, there, sheet_.drawn, placed_).with_arrow_or_label)
                return there;
        }
        return std::nullopt;
    }

    const Sheet& sheet_;
    Box area_;
    std::vector<Placement> placed_;
    std::vector<bool> has_values_;
};

}  // namespace

void write_labels(const Sheet& sheet, const LabelPlan& plan, const Box& area, const Theme& theme,
                  std::vector<Item>& items) {
    const Letterer letterer(sheet, plan, area);
    std::vector<Item> labels;
    for (std::size_t i = 0; const Tag& tag : sheet.tags) {
        const auto& [box, owner, leader, symbol] = letterer.placement(i);
        // Thin letters look paler than a line of their colour.
        const Rgba colour = mixed(tag.colour, theme.ink(), 0.15);
        Item& label = labels.emplace_back(
            Item{Item::Role::label, {}, Text{letterer.text(i++), box, tag.size, colour}, tag.part, tag.id});
        for (Item& item : items) {
            if (item.role != Item::Role::ink && item.role != Item::Role::trail) continue;
            const bool is_ink = item.role == Item::Role::ink;
            if (leave_gap(item, grown(box, is_ink ? 0 : 2)) && is_ink) label.parts_ink = true;
        }
        if (!leader) continue;
        const Point end = nearest_in(grown(box, 2), *leader);
        label.paths = {{{*leader + 3 * theme.line * (end - *leader).normalized(), end}, colour, 0.8 * theme.line}};
    }
    for (Item& label : labels) {
        crop(label, area);
        for (const Item& other : labels) {
            if (&other != &label && other.text) leave_gap(label, grown(other.text->box, 0.5));
        }
    }
    std::ranges::move(labels, std::back_inserter(items));
}

}  // namespace spinlab::figure
