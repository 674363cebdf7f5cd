#include "mechanisms/parts/body.hpp"

namespace spinlab::mechanism {
namespace {

void build_point(const Workpiece& part) {
    const auto footing = footing_of(part);
    add_body(part, {.centre = footing ? footing->place.at : part.point("at"), .form = Form::sphere}, footing);
}

}  // namespace

Kind point_kind() {
    return {"point",
            "A mass with no size and no angle. A weld or a guide on it never keeps the other body from turning.",
            Kind::Stage::body,
            body_keys({point_key("at", "m", "`[x, y]`.", {}, any_place)}, true, false),
            build_point,
            body_columns};
}

}  // namespace spinlab::mechanism
