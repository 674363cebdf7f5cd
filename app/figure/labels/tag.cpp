#include "app/figure/labels/tag.hpp"

#include <algorithm>
#include <numbers>
#include "app/figure/text/font.hpp"

namespace spinlab::figure {
namespace {

struct Place {
    std::size_t anchor = 0;
    /// From the anchor's way, as a cosine and a sine. With neither, it is centred on the anchor.
    Vector2 turn = Vector2::Zero();
    /// In units of the text's size.
    double gap = 0;
    double cost = 0;
};

constexpr double gap_with_leader = 1.6;

const std::vector<Place>& places() {
    static const std::vector<Place> all = [] {
        struct Side {
            std::size_t anchor;
            int eighths;
            double cost;
        };
        constexpr std::array<Side, 9> sides{{{0, 0, 0},
                                             {0, 1, 0.6},
                                             {0, 2, 0.9},
                                             {1, 2, 1.1},
                                             {0, 3, 1.8},
                                             {0, 4, 2.2},
                                             {2, 2, 3},
                                             {2, 3, 3.3},
                                             {2, 4, 3.4}}};
        std::vector<Place> made{{.cost = -1}};
        for (const auto& [farther, cost] : {std::pair(0.0, 0.0), {0.55, 1.5}, {1.5, 4.5}, {2.8, 7.0}, {4.5, 10.0}}) {
            for (const auto& [anchor, eighths, own_cost] : sides) {
                const double gap = farther + (eighths >= 2 && eighths < 4 ? 0.62 : 0.4);
                for (const int sense : {1, -1}) {
                    if (sense > 0 || eighths % 4 != 0)
                        made.push_back({anchor, direction_at(sense * eighths * std::numbers::pi / 4), gap,
                                        cost + own_cost - 0.05 * sense});
                }
            }
        }
        std::ranges::stable_sort(made, {}, &Place::cost);
        return made;
    }();
    return all;
}

std::vector<double> costs_for(Tag::Kind kind) {
    std::vector<double> costs;
    for (const Place& place : places()) {
        const bool is_possible =
            place.gap == 0 ? kind == Tag::Kind::body : place.anchor == 0 || kind == Tag::Kind::arrow;
        costs.push_back(is_possible ? place.cost : std::numeric_limits<double>::infinity());
    }
    return costs;
}

}  // namespace

std::span<const double> stance_costs(Tag::Kind kind) {
    static const std::array costs{costs_for(Tag::Kind::point), costs_for(Tag::Kind::arrow), costs_for(Tag::Kind::body)};
    return costs.at(static_cast<std::size_t>(kind));
}

// The label turns the middle of a side to its anchor, or for a slanting way a corner.
Placement placement_of(const Tag& tag, std::size_t place, double width, const Box& area) {
    const auto& [anchor, turn, gap, cost] = places()[place];
    const auto& [at, way] = tag.anchors[anchor];
    const Vector2 out = turn.x() * way + turn.y() * left_of(way);
    const Vector2 half = Vector2(width, text_height * tag.size) / 2;
    const Vector2 corner = (1.8 * out).cwiseMax(-1).cwiseMin(1);
    const Point edge = at + corner.cwiseProduct(tag.reach);
    const Point centre = edge + gap * tag.size * out + corner.cwiseProduct(half);
    return {box_about(centre.cwiseMin(area.max() - half).cwiseMax(area.min() + half), half), at,
            gap > gap_with_leader ? std::optional(edge) : std::nullopt, tag.text};
}

Tag tag_at(const Point& at, const Vector2& side, std::string text, Rgba colour, double size) {
    Tag tag{.text = std::move(text), .colour = colour, .size = size};
    tag.id = tag.text;
    tag.anchors[0].at = at;
    if (side.norm() > 1e-100) tag.anchors[0].way = side.normalized();
    return tag;
}

// An arc and the second arrow of a sum are named at their middles, on the outer side.
Tag tag_of(const PlacedArrow& placed, const Theme& theme, double size) {
    const auto& [arrow, spine, style] = placed;
    const auto anchor_at = [&](const Point& at, std::size_t piece) {
        return Tag::Anchor{at, (placed.spine[piece + 1] - placed.spine[piece]).normalized()};
    };
    const std::size_t middle = (spine.size() - 1) / 2;
    Tag tag{id_of(*arrow),
            arrow->part,
            arrow->symbol,
            {},
            theme.ink(arrow->colour),
            size,
            Tag::Kind::arrow,
            {anchor_at(spine.back(), spine.size() - 2), anchor_at((spine[middle] + spine[middle + 1]) / 2, middle),
             anchor_at(spine.front(), 0)}};
    tag.needs_value = style != ArrowStyle::to_scale;
    if (spine.size() > 2)
        tag.anchors[0] = {tag.anchors[1].at, -std::copysign(1.0, area_of(spine)) * left_of(tag.anchors[1].way)};
    else if (arrow->continues)
        tag.anchors[0] = {tag.anchors[1].at, left_of(tag.anchors[1].way)};
    return tag;
}

}  // namespace spinlab::figure
