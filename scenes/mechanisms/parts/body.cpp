#include "scenes/mechanisms/parts/body.hpp"

#include <algorithm>

#include <cctype>
#include "scenes/kit/kit.hpp"
#include "scenes/language/symbols.hpp"
#include "scenes/language/text.hpp"
#include "scenes/mechanisms/description/fields.hpp"

namespace spinlab::mechanism {
namespace {

void read_velocities(const Workpiece& part, const BodyShape& shape, const std::optional<Footing>& footing, Body& body) {
    if (part.has("velocity")) body.velocity = part.point("velocity");
    body.spin = body.turns ? part.number_if_given("spin") : std::nullopt;
    const bool rolls = part.has("rolling") && part.flag("rolling");
    if (!footing || (!part.has("speed") && !rolls)) return;

    if (part.has("speed")) part.exclude({"velocity"}, "speed");
    const TrackPlace& place = footing->place;
    const double speed = body.velocity ? body.velocity->dot(place.tangent) : part.number("speed");
    if (rolls) {
        part.exclude({"spin"}, "rolling");
        const std::optional<Motor>& belt = part.assembly.solids[footing->track].motor;
        body.spin = ((belt ? belt->at(0, 0).rate : 0) - speed) / shape.radius;
        body.starts_rolling = true;
    } else if (!shape.corners.empty() && !body.spin) {
        // A block on a curve turns with it.
        body.spin = speed * place.curvature / (1 - place.curvature * (shape.centre - place.at).norm());
    }
    if (!body.velocity)
        body.velocity = speed * place.tangent + body.spin.value_or(0) * left_of(body.start - shape.centre);
}

}  // namespace

std::optional<Footing> footing_of(const Workpiece& part) {
    if (!part.has("on")) {
        for (const std::string_view key : {"along", "speed", "rolling"}) {
            if (part.has(key))
                part.fail(part.field(key), i18n("%1 is for a body that stands on a track. Name one with: on", {key}));
        }
        return std::nullopt;
    }
    part.exclude({"at", "angle"}, "on");
    const int track = part.solid_named(part.field("on"), true);
    const Outline& outline = part.assembly.solids[track].outline;
    const double along = part.number("along");
    if (along > outline.length() * (1 + 1e-12)) {
        part.fail(part.field("along"),
                  i18n("%1 is %2 m, but the track is only %3 m long",
                       {part.word_for("along"), brief(along, 12), brief(outline.length(), 12)}),
                  Cure{i18n("Put it on the middle of the track"),
                       table_field({{"along", number_field(outline.length() / 2)}}).items});
    }
    return Footing{track, along, outline.place_at(along)};
}

void add_body(const Workpiece& part, const BodyShape& shape, const std::optional<Footing>& footing) {
    Assembly& assembly = part.assembly;
    Body body{.solid = static_cast<int>(assembly.solids.size()),
              .mass = part.number("mass"),
              .turns = shape.radius > 0 || !shape.corners.empty(),
              .start = part.has("centre") ? part.point("centre") : shape.centre,
              .start_angle = shape.angle,
              .landmarks = shape.landmarks,
              .form = shape.form};
    body.inertia = part.has("inertia") ? part.number("inertia") : body.mass * shape.gyration;
    body.landmarks.emplace_back("middle", shape.centre);
    if (footing) std::tie(body.track, body.along) = std::pair(footing->track, footing->along);
    read_velocities(part, shape, footing, body);

    std::vector<Vector2> corners = shape.corners;
    for (Vector2& corner : corners) {
        assembly.bounds.extend(corner);
        corner -= body.start;
    }
    for (const double side : {-1, 1}) assembly.bounds.extend(shape.centre + Vector2::Constant(side * shape.radius));
    Solid solid{part.identity(), static_cast<int>(assembly.bodies.size()),
                corners.empty() ? Outline::circle(shape.centre - body.start, shape.radius) : Outline::polygon(corners)};
    if (solid.symbol.empty() && part.has("mass")) {
        const std::string& mass = part.field("mass").text;
        const bool is_name =
            std::ranges::all_of(mass, [](unsigned char letter) { return std::isalnum(letter) || letter == '_'; });
        if (is_name && (mass.starts_with('m') || mass.starts_with('M'))) solid.symbol = symbol_for(mass);
    }
    solid.reach = solid.outline.reach();
    solid.lane = part.whole_number("lane");
    // A body on a track is in that track's lane.
    if (const auto lane = footing ? assembly.solids[footing->track].lane : std::nullopt; lane && lane != solid.lane) {
        if (part.has("lane"))
            part.fail(part.field("lane"),
                      i18n("it is not in the lane of its track, which is %1", {std::to_string(*lane)}));
        solid.lane = lane;
    }
    solid.meets_others = part.flag("solid");
    solid.material = read_material(part);
    assembly.solids.push_back(std::move(solid));
    assembly.bodies.push_back(std::move(body));
}

std::vector<Key> body_keys(std::vector<Key> own, bool stands_on_tracks, bool turns) {
    own.insert(own.end(),
               {number_key("mass", i18n("mass"), "kg",
                           "It may be 0 where joints, taut ropes and contacts determine the motion.", 0, not_negative)
                    .prominent(),
                point_key("velocity", i18n("velocity"), "m/s",
                          "`[vx, vy]` of the centre of mass at the start. Unless given, it follows from the joints.",
                          {}, any_place)});
    if (turns) {
        own.insert(own.end(),
                   {number_key("spin", i18n("spin"), "rad/s", "At the start. Unless given, it follows from the joints.",
                               {}, any_place)
                        .prominent(),
                    number_key("inertia", i18n("inertia I"), "kg m²",
                               "About the centre of mass. Unless given, that of the uniform body.", {}, not_negative),
                    point_key("centre", i18n("centre of mass"), "m",
                              "`[x, y]` of the centre of mass, if that is not the middle.", {}, any_place)
                        .as(Meaning::place)});
    }
    if (stands_on_tracks) {
        own.insert(own.end(),
                   {word_key("on", i18n("on the track"), "", "In place of `at`: the track that it stands on.")
                        .as(Meaning::part)
                        .hidden_by({"at"}),
                    number_key("along", i18n("distance along"), "m", "How far from that track's start it stands.", 0,
                               {0, any_place.high})
                        .hidden_by({"at"}),
                    number_key("speed", i18n("speed"), "m/s", "Along that track, measured in the room.", 0, any_place)
                        .prominent()
                        .hidden_by({"at"})
                        .rival_of({"velocity"})});
    }
    std::ranges::copy(material_keys(Liveness::steady), std::back_inserter(own));
    own.insert(
        own.end(),
        {number_key("lane", i18n("lane"), "",
                    "Bodies in different lanes do not meet, and are drawn one behind the other.", 1, {1, 100})
             .as(Meaning::count),
         flag_key("solid", i18n("meets others"), "", "With `false` it meets nothing.", 1),
         word_key("fixed_to", i18n("fixed to"), "", "A body that it is welded to.").as(Meaning::part),
         word_key("symbol", i18n("symbol"), "",
                  "What figures call its mass, such as `M`. Unless given, it follows the name of the mass's slider.")
             .as(Meaning::word)});
    return own;
}

std::vector<Column> body_columns(const Field& part) {
    std::vector<Column> columns{{"x", "m", i18n("position x")},
                                {"y", "m", i18n("position y")},
                                {"vx", "m/s", i18n("velocity v_x")},
                                {"vy", "m/s", i18n("velocity v_y")},
                                {"speed", "m/s", i18n("speed v")},
                                {"angle", "rad", i18n("angle θ")},
                                {"omega", "rad/s", i18n("spin ω")},
                                {"L", "kg m²/s", i18n("L about the origin")},
                                {"spin_momentum", "kg m²/s", i18n("L about its centre")},
                                {"energy", "J", i18n("kinetic energy")},
                                {"ax", "m/s²", i18n("acceleration a_x")},
                                {"ay", "m/s²", i18n("acceleration a_y")},
                                {"alpha", "rad/s²", i18n("acceleration α")}};
    if (!part.find("on")) return columns;
    return kit::joined({columns,
                        contact_columns(part),
                        {{"s", "m", i18n("distance along the track")},
                         {"v", "m/s", i18n("velocity along the track")},
                         {"a", "m/s²", i18n("acceleration along the track")}}});
}

double body_motion_column(const Body& body, const Pose& pose, std::size_t column) {
    if (column < 4) return (column < 2 ? pose.centre : pose.velocity)[static_cast<Eigen::Index>(column % 2)];
    return column == 4 ? pose.velocity.norm() : column == 5 ? body.start_angle + pose.angle : pose.spin;
}

void read_body(const Body& body, const Pose& pose, const Vector3& acceleration, std::span<Cell> cells) {
    const double own_momentum = body.inertia * pose.spin;
    constexpr std::size_t of_motion = 7;
    for (std::size_t i = 0; i < of_motion; ++i) cells[i] = body_motion_column(body, pose, i);
    std::ranges::copy(std::array{own_momentum + body.mass * cross(pose.centre, pose.velocity), own_momentum,
                                 (body.mass * pose.velocity.squaredNorm() + own_momentum * pose.spin) / 2,
                                 acceleration.x(), acceleration.y(), acceleration.z()},
                      cells.begin() + of_motion);
}

}  // namespace spinlab::mechanism
