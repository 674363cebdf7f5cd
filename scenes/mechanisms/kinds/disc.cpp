#include "scenes/language/text.hpp"
#include "scenes/mechanisms/parts/body.hpp"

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

double drawn_radius(const Clicks& clicks) {
    if (clicks.places.size() < 2) return clicks.scale.body / 2;
    return clicks.scale.round_length((clicks.places.back() - clicks.places.front()).norm(), 0.5);
}

void place_ball(Clicks& clicks) {
    const double radius = drawn_radius(clicks);
    clicks.add_body("ball", "disc", table_field({{"radius", number_field(radius)}, {"beta", number_field(2.5)}}),
                    {.radius = radius, .height = radius}, clicks.places.front());
}

/// It is ideal. It may reach into the edge of its table, and a weight that rises ends the run there rather than
/// striking it.
std::string add_pulley(Clicks& clicks) {
    const double radius = drawn_radius(clicks);
    std::string pulley =
        clicks.add_body("pulley", "disc", table_field({{"radius", number_field(radius)}}),
                        {.radius = radius, .height = radius, .is_pulley = true}, clicks.places.front());
    put(clicks.part(pulley), "mass", number_field(0));
    put(clicks.part(pulley), "solid", flag_field(false));
    return pulley;
}

void place_pulley(Clicks& clicks) {
    clicks.add("axle", "pin", table_field({{"joins", names_field({add_pulley(clicks)})}}));
}

void place_movable_pulley(Clicks& clicks) {
    const std::string pulley = add_pulley(clicks);
    const std::span<const Field> middle = items_at(clicks.part(pulley), "at");
    const double radius = drawn_radius(clicks);
    const Vector2 below(middle[0].number, middle[1].number - 3 * radius);
    const std::string load = clicks.add("load", "block",
                                        table_field({{"at", point_field(below)},
                                                     {"size", point_field(Vector2::Constant(2 * radius))},
                                                     {"mass", number_field(1)}}));
    clicks.add("hook", "pin", table_field({{"joins", names_field({pulley, load})}}));
}

}  // namespace

Kind disc_kind() {
    return {
        .name = "disc",
        .title = i18n("Disc"),
        .summary = "A wheel, a ring, a ball or a pulley.",
        .rank = 20,
        .family = Family::body,
        .keys = body_keys({point_key("at", i18n("place"), "m", "`[x, y]` of its middle.", {}, any_place)
                               .as(Meaning::place)
                               .hidden_by({"on"}),
                           number_key("radius", i18n("radius"), "m", "From its middle to its rim.", {}, any_length)
                               .as(Meaning::radius),
                           number_key("beta", i18n("β = mr²/I"), "",
                                      "m r² / I: 2.5 for a ball, 2 for a disc, 1 for a ring.", 2, {0.01, 1e4})
                               .prominent()
                               .rival_of({"inertia"}),
                           flag_key("rolling", i18n("starts rolling"), "",
                                    "With `true`, a disc on a track starts with the spin at which it does not slip.", 0)
                               .prominent()
                               .hidden_by({"at"})
                               .rival_of({"spin"})},
                          true),
        .build = build_disc,
        .columns = body_columns,
        .tools = {{"ball", i18n("Disc"), i18n("Click where the disc is to be, or drag from its centre to its rim."),
                   place_ball},
                  {"pulley", i18n("Pulley"), i18n("Click where its hinge is to be, or drag from there to the rim."),
                   place_pulley},
                  {"movable", i18n("Movable"), i18n("Click where a movable pulley is to hang, with its load below it."),
                   place_movable_pulley}}};
}

}  // namespace spinlab::mechanism
