#include "mechanisms/parts/body.hpp"

namespace spinlab::mechanism {
namespace {

void build_disc(const Workpiece& part) {
    const auto footing = footing_of(part);
    const double radius = part.number("radius");
    const double beta = part.number("beta");
    if (part.has("inertia")) part.exclude({"beta"}, "inertia");
    const Vector2 centre = footing ? footing->place.at + radius * left_of(footing->place.tangent) : part.point("at");
    const Form form = beta < 1.3 ? Form::ring : beta > 2.25 ? Form::ball : Form::wheel;
    add_body(part, {.centre = centre, .radius = radius, .gyration = radius * radius / beta, .form = form}, footing);
}

}  // namespace

Kind disc_kind() {
    return {"disc",
            "A wheel, a ring, a ball or a pulley.",
            Kind::Stage::body,
            body_keys({point_key("at", "m", "`[x, y]` of its middle.", {}, any_place),
                       number_key("radius", "m", "From its middle to its rim.", {}, any_length),
                       number_key("beta", "", "m r² / I: 2.5 for a ball, 2 for a disc, 1 for a ring.", 2, {0.01, 1e4}),
                       flag_key("rolling", "",
                                "With `true`, a disc on a track starts with the spin at which it does not slip.", 0)},
                      true),
            build_disc,
            body_columns};
}

}  // namespace spinlab::mechanism
