#include "scenes/kit/kit.hpp"
#include "scenes/language/text.hpp"
#include "scenes/mechanisms/parts/body.hpp"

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
                    .angle = part.has("length") ? kit::radians(degrees) : arctangent(span.y() + 0.0, span.x()),
                    .landmarks = {{"from", from}, {"to", to}}});
}

void place_rod(Clicks& clicks) {
    const Polyline line = clicks.line();
    const Vector2& from = line.front();
    const Vector2 to = line.size() > 1 ? line.back() : Vector2(from + Vector2(5 * clicks.scale.body, 0));
    Field keys = table_field({{"from", point_field(from)}});
    if (clicks.scale.is_polar(from, to)) {
        put(keys, "length", number_field((to - from).norm()));
        if (const double degrees = degrees_of(to - from); degrees != 0) put(keys, "angle", number_field(degrees));
    } else {
        put(keys, "to", point_field(to));
    }
    put(keys, "mass", number_field(1));
    clicks.add("rod", "rod", keys);
}

}  // namespace

Kind rod_kind() {
    return {.name = "rod",
            .title = i18n("Rod"),
            .summary = "A straight stick with no thickness. Its ends are its points `from` and `to`.",
            .rank = 50,
            .family = Family::body,
            .keys = body_keys(
                {point_key("from", i18n("start"), "m", "`[x, y]` of one end.", {}, any_place).as(Meaning::place),
                 point_key("to", i18n("end"), "m", "`[x, y]` of the other.", {}, any_place)
                     .as(Meaning::place)
                     .hidden_by({"length"}),
                 number_key("length", i18n("length"), "m", "In place of `to`.", {}, any_length).hidden_by({"to"}),
                 number_key("angle", i18n("angle"), "°", "With `length`: its direction from +x.", 0, any_place)
                     .hidden_by({"to"})},
                false),
            .build = build_rod,
            .columns = body_columns,
            .tools = {{"rod", i18n("Rod"), i18n("Drag from one end of the rod to the other."), place_rod}}};
}

}  // namespace spinlab::mechanism
