#include "engine/numerics/trigonometry.hpp"
#include "language/text.hpp"
#include "mechanisms/parts/body.hpp"
#include "scenes/kit/kit.hpp"

namespace spinlab::mechanism {
namespace {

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
    } else {
        placement.centre = part.point("at");
    }
    Figure figure{.centre = placement.centre,
                  .gyration = half.squaredNorm() / 3,
                  .angle = footing ? arctangent(placement.heading.y(), placement.heading.x()) : kit::radians(degrees)};
    for (const Vector2& side : {Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)})
        figure.corners.push_back(placement.in_room(side.cwiseProduct(half)));
    for (const auto& [name, side] :
         {std::pair("left", Vector2(-1, 0)), {"right", {1, 0}}, {"top", {0, 1}}, {"bottom", {0, -1}}})
        figure.landmarks.emplace_back(name, placement.in_room(side.cwiseProduct(half)));
    add_body(part, figure, footing);
}

}  // namespace

Kind block_kind() {
    return {"block",
            "A rectangle. The middles of its sides are its points `left`, `right`, `top` and `bottom`.",
            Kind::Stage::body,
            body_keys({point_key("at", "m", "`[x, y]` of its middle.", {}, any_place),
                       point_key("size", "m", "`[width, height]`.", {}, any_length),
                       number_key("angle", "°", "How far it is turned.", 0, any_place)},
                      true),
            build_block,
            body_columns};
}

}  // namespace spinlab::mechanism
