#include "scenes/language/text.hpp"
#include "scenes/mechanisms/parts/kind.hpp"

namespace spinlab::mechanism {
namespace {

constexpr std::size_t most_pieces = 1000;

void add_piece(const Entries& piece, TrackBuilder& track) {
    if (piece.has("line")) {
        piece.exclude({"arc", "radius", "turn", "loop"}, "line");
        track.line(piece.number("line"));
    } else if (piece.has("turn")) {
        piece.exclude({"arc", "radius", "loop"}, "turn");
        track.turn(piece.number("turn"));
    } else if (piece.has("loop")) {
        piece.exclude({"arc", "radius"}, "loop");
        track.loop(piece.number("loop"));
    } else {
        track.arc(piece.number("arc"), piece.number("radius"));
    }
}

Outline outline_of_track(const Workpiece& part) {
    if (part.has("through")) {
        part.exclude({"from", "to", "heading", "path"}, "through");
        const std::vector<Vector2> places = part.points("through", 2, most_pieces);
        for (std::size_t i = 1; i < places.size(); ++i) {
            if (places[i].x() - places[i - 1].x() < any_length.low)
                part.fail(part.field("through").items[i],
                          i18n("x must rise from each place to the next, and at place %1 it does not",
                               {std::to_string(i + 1)}));
        }
        TrackBuilder track(places.front(), 0);
        track.spline(places);
        return track.finished();
    }
    TrackBuilder track(part.point("from"), part.number("heading"));
    if (part.has("path")) {
        part.exclude({"to"}, "path");
        for (const Field& piece : part.list("path", 1, most_pieces)) add_piece(part.nested(piece, piece_keys()), track);
    } else {
        part.exclude({"heading"}, "to");
        if ((part.point("to") - part.point("from")).norm() >= any_length.low) track.line_to(part.point("to"));
    }
    return track.finished();
}

/// A track that starts where another ends goes on from it, as a piece does from the one before.
void join_to_neighbours(Assembly& assembly) {
    const auto join = [&](Solid& before, Solid& after) {
        const std::vector<Feature>& first = before.outline.features;
        const std::vector<Feature>& second = after.outline.features;
        const bool are_free = first.back().length == 0 && first.end()[-2].junctions[1] == Junction::free &&
                              second.front().length == 0 && second[1].junctions[0] == Junction::free;
        const double near = 1e-10 * (before.outline.length() + after.outline.length());
        if (!are_free || before.lane != after.lane || before.carrier != after.carrier ||
            (first.back().end - second.front().start).norm() > near)
            return;
        const auto grip = [](const Solid& track) {
            const auto parts = [](const std::optional<Amount>& mu) {
                return mu ? std::optional(std::pair(mu->steady, mu->live)) : std::nullopt;
            };
            return std::tuple(parts(track.material.mu), parts(track.material.mu_s), track.motor.has_value());
        };
        join_tracks(before.outline, after.outline, grip(before) == grip(after));
    };
    Solid& last = assembly.solids.back();
    for (Solid& other : assembly.solids) {
        join(other, last);
        join(last, other);
    }
}

void build_track(const Workpiece& part) {
    Solid track{part.identity(), room, outline_of_track(part)};
    if (track.outline.features.empty()) part.fail(i18n("it has no length: its two ends are in one place"));
    track.carrier = lower_case(part.text("fixed_to").value_or(""));
    if (part.has("lane")) track.lane = part.whole_number("lane");
    track.material = read_material(part);
    track.motor = Motor::read(part, false);
    for (const Feature& piece : track.outline.features) {
        const int samples = piece.kind == Feature::Kind::edge || piece.length == 0 ? 0 : 8;
        for (const Vector2& end : {piece.start, piece.end}) part.assembly.bounds.extend(end);
        for (int i = 1; i < samples && track.outline.features.size() < 100; ++i)
            part.assembly.bounds.extend(track.outline.place_at(piece.along + piece.length * i / samples).at);
    }
    part.assembly.solids.push_back(std::move(track));
    join_to_neighbours(part.assembly);
}

}  // namespace

std::span<const Key> piece_keys() {
    static const std::vector<Key> all{
        number_key("line", i18n("straight"), "m", "Straight on, this far.", {}, {0, any_length.high}),
        number_key("arc", i18n("arc"), "°",
                   "An arc that turns left by this angle (a valley), or right if it is negative (a hill).", {},
                   {-360, 360}),
        number_key("radius", i18n("radius"), "m", "Of the arc.", {}, any_length),
        number_key("turn", i18n("turn"), "°", "A corner, to the left if it is positive.", {}, {-179, 179}),
        number_key("loop", i18n("loop"), "m",
                   "A whole circle of this radius, to the left. Its way in and its way out pass each other.", {},
                   any_length)};
    return all;
}

void hand_to_carrier(const Workpiece& part) {
    Assembly& assembly = part.assembly;
    const Solid* built = assembly.find_solid(part.part());
    if (!built || !part.has("fixed_to")) return;
    const int index = static_cast<int>(built - assembly.solids.data());
    const int carrier = part.body_named(part.field("fixed_to"));
    const Body& body = assembly.bodies[carrier];
    Solid& shape = assembly.solids[body.solid];
    if (!body.turns)
        part.fail(i18n("%1 is a point, so nothing can be fixed to it anywhere but where it is", {shape.name}));
    if (body.track == index) part.fail(i18n("%1 cannot carry the track that it stands on", {shape.name}));

    Solid& track = assembly.solids[index];
    track.body = carrier;
    track.outline = track.outline.shifted(-body.start);
    track.reach = track.outline.reach();
    shape.carried_reach = std::max(shape.carried_reach, track.reach);
    for (const Body& rider : assembly.bodies) {
        if (rider.track == index) assembly.add_rider(index, rider.solid);
    }
}

Kind track_kind() {
    std::vector<Key> keys{
        point_key("from", i18n("start"), "m", "`[x, y]` of its start.", {}, any_place)
            .as(Meaning::place)
            .hidden_by({"through"}),
        point_key("to", i18n("end"), "m", "`[x, y]` of the end of a straight track.", {}, any_place)
            .as(Meaning::place)
            .hidden_by({"path", "through"}),
        structure_key("path", i18n("path"), "", "In place of `to`: a list of pieces.").hidden_by({"to", "through"}),
        number_key("heading", i18n("direction"), "°", "With `path`: the direction at the start, from +x.", 0, any_place)
            .hidden_by({"to", "through"}),
        structure_key(
            "through", i18n("through"), "m",
            "In place of all those: `[[x, y], …]` with x rising, for a smooth curve (the natural cubic spline).")
            .as(Meaning::places)
            .hidden_by({"to", "path"})};
    std::ranges::copy(material_keys(Liveness::motion), std::back_inserter(keys));
    keys.insert(
        keys.end(),
        {number_key("lane", i18n("lane"), "", "Unless given, it is in all lanes.", {}, {1, 100}).as(Meaning::count),
         word_key("fixed_to", i18n("fixed to"), "", "A body that carries it. Unless given, it is fixed to the room.")
             .as(Meaning::part),
         structure_key("motor", i18n("motor"), "", "Moves its surface along itself, as a conveyor's.")
             .as(Meaning::motor)});
    return {.name = "track",
            .title = i18n("Track"),
            .summary =
                "A floor, a wall, a slope or a rail. Walking from its start, the free side is on the "
                "left. What comes from behind passes through.",
            .rank = 10,
            .family = Family::track,
            .keys = keys,
            .build = build_track,
            .attach = hand_to_carrier};
}

}  // namespace spinlab::mechanism
