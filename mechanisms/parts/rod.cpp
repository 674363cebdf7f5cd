#include "language/text.hpp"
#include "mechanisms/parts/body.hpp"
#include "scenes/kit/kit.hpp"

namespace spinlab::mechanism {
namespace {

void build_rod(const Workpiece& part) {
    const Vector2 from = part.point("from");
    const double degrees = part.number("angle");
    if (part.has("to")) part.exclude({"length", "angle"}, "to");
    const Vector2 span = part.has("length")
                             ? part.number("length") * Vector2(kit::cos_degrees(degrees), kit::sin_degrees(degrees))
                             : Vector2(part.point("to") - from);
    if (span.norm() < any_length.low) part.fail(i18n("it has no length: its two ends are in one place"));
    const Vector2 to = part.has("to") ? part.point("to") : from + span;
    add_body(part, {.centre = (from + to) / 2,
                    .corners = {from, to},
                    .gyration = span.squaredNorm() / 12,
                    .angle = part.has("length") ? kit::radians(degrees) : std::atan2(span.y() + 0.0, span.x()),
                    .landmarks = {{"from", from}, {"to", to}}});
}

}  // namespace

Kind rod_kind() {
    return {"rod",
            "A straight stick with no thickness. Its ends are its points `from` and `to`.",
            Kind::Stage::body,
            body_keys({point_key("from", "m", "`[x, y]` of one end.", {}, any_place),
                       point_key("to", "m", "`[x, y]` of the other.", {}, any_place),
                       number_key("length", "m", "In place of `to`.", {}, any_length),
                       number_key("angle", "°", "With `length`: its direction from +x.", 0, any_place)},
                      false),
            build_rod,
            body_columns};
}

}  // namespace spinlab::mechanism
