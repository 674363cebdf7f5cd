#include "engine/numerics/trigonometry.hpp"
#include "scenes/kit/kit.hpp"
#include "scenes/language/text.hpp"
#include "scenes/mechanisms/geometry/proximity.hpp"
#include "scenes/mechanisms/parts/body.hpp"

namespace spinlab::mechanism {
namespace {

/// The bend of a smooth curve changes under the block, so Newton's method must bring both corners down on it.
void settle_on_curve(const Outline& track, const Vector2& half, bool is_in_valley, Placement& placement) {
    const auto gap_at = [&](double side) {
        double gap = 0;
        for (const Feature& piece : track.features) {
            const Feature corner{.centre = {side * half.x(), -half.y()}};
            const Proximity near = proximity(corner, placement, piece, Placement::of({0, 0}, 0), false);
            if (piece.kind == Feature::Kind::curve && near.least_margin() >= 0 && std::abs(near.gap) < half.x())
                gap = near.gap;
        }
        return gap;
    };
    if (!is_in_valley && std::min(gap_at(-1), gap_at(1)) >= 0) return;
    for (int step = 0; step < 20; ++step) {
        const double left = gap_at(-1);
        const double right = gap_at(1);
        placement = {placement.in_room({0, -(left + right) / 2}),
                     placement.turned(direction_at((left - right) / (2 * half.x())))};
    }
}

void build_block(const Workpiece& part) {
    const auto footing = footing_of(part);
    const Vector2 half = part.point("size") / 2;
    const double degrees = part.number("angle");
    Placement placement{Vector2::Zero(), {kit::cos_degrees(degrees), kit::sin_degrees(degrees)}};
    if (footing) {
        // In a valley it stands on its corners, with the middle of its base above the track.
        const double bend = std::max(footing->place.curvature, 0.0);
        if (bend * half.x() >= 1) part.fail(part.field("size"), i18n("it is wider than the valley that it stands in"));
        const double lift = bend * kit::square(half.x()) / (1 + std::sqrt(1 - kit::square(bend * half.x())));
        placement = {footing->place.at + (half.y() + lift) * left_of(footing->place.tangent), footing->place.tangent};
        const Outline& track = part.assembly.solids[footing->track].outline;
        if (std::ranges::count(track.features, Feature::Kind::curve, &Feature::kind) > 0)
            settle_on_curve(track, half, bend > 0, placement);
    } else {
        placement.centre = part.point("at");
    }
    BodyShape shape{
        .centre = placement.centre,
        .gyration = half.squaredNorm() / 3,
        .angle = footing ? arctangent(placement.heading.y(), placement.heading.x()) : kit::radians(degrees)};
    for (const Vector2& side : {Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)})
        shape.corners.push_back(placement.in_room(side.cwiseProduct(half)));
    for (const auto& [name, side] :
         {std::pair("left", Vector2(-1, 0)), {"right", {1, 0}}, {"top", {0, 1}}, {"bottom", {0, -1}}})
        shape.landmarks.emplace_back(name, placement.in_room(side.cwiseProduct(half)));
    add_body(part, shape, footing);
}

void place_block(Clicks& clicks) {
    const Vector2 span = (clicks.places.back() - clicks.places.front()).cwiseAbs();
    Vector2 size(1.5 * clicks.scale.body, clicks.scale.body);
    if (clicks.places.size() > 1) size = {clicks.scale.round_length(span.x()), clicks.scale.round_length(span.y())};
    const Vector2 half = size / 2;
    clicks.add_body("block", "block", table_field({{"size", point_field(size)}}),
                    {{-half, {half.x(), -half.y()}, half, {-half.x(), half.y()}}, 0, half.y()},
                    (clicks.places.front() + clicks.places.back()) / 2);
}

}  // namespace

Kind block_kind() {
    return {.name = "block",
            .title = i18n("Block"),
            .summary = "A rectangle. The middles of its sides are its points `left`, `right`, `top` and `bottom`.",
            .rank = 30,
            .family = Family::body,
            .keys = body_keys(
                {point_key("at", i18n("place"), "m", "`[x, y]` of its middle.", {}, any_place)
                     .as(Meaning::place)
                     .hidden_by({"on"}),
                 point_key("size", i18n("width, height"), "m", "`[width, height]`.", {}, any_length).as(Meaning::sides),
                 number_key("angle", i18n("angle"), "°", "How far it is turned.", 0, any_place)
                     .as(Meaning::angle)
                     .hidden_by({"on"})},
                true),
            .build = build_block,
            .columns = body_columns,
            .tools = {{"block", i18n("Block"), i18n("Click where the block is to be, or drag from corner to corner."),
                       place_block}}};
}

}  // namespace spinlab::mechanism
