#include "scenes/language/text.hpp"
#include "scenes/mechanisms/parts/body.hpp"

namespace spinlab::mechanism {
namespace {

void build_point(const Workpiece& part) {
    const auto footing = footing_of(part);
    add_body(part, {.centre = footing ? footing->place.at : part.point("at"), .form = Form::sphere}, footing);
}

void place_point(Clicks& clicks) { clicks.add_body("weight", "point", {}, {}, clicks.places.back()); }

}  // namespace

Kind point_kind() {
    return {
        .name = "point",
        .title = i18n("Weight"),
        .summary = "A mass with no size and no angle. A weld or a guide on it never keeps the other body from turning.",
        .rank = 60,
        .family = Family::body,
        .keys = body_keys(
            {point_key("at", i18n("place"), "m", "`[x, y]`.", {}, any_place).as(Meaning::place).hidden_by({"on"})},
            true, false),
        .build = build_point,
        .columns = body_columns,
        .tools = {{"point", i18n("Weight"), i18n("Click where the point mass is to be. On a body it is fixed to that."),
                   place_point}}};
}

}  // namespace spinlab::mechanism
