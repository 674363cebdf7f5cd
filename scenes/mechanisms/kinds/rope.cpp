#include "scenes/mechanisms/parts/rope.hpp"

#include "scenes/language/text.hpp"
#include "scenes/mechanisms/description/fields.hpp"
#include "scenes/mechanisms/parts/kind.hpp"

namespace spinlab::mechanism {
namespace {

RopeNode read_pulley(const Workpiece& part, const Field& item, bool is_end) {
    const Entries pulley = part.nested(item, pulley_keys());
    const int body = part.body_named(pulley.field("over"));
    const Solid& disc = part.assembly.solid_of(body);
    if (!disc.is_disc()) part.fail(item, i18n("%1 is not a disc", {disc.name}));
    constexpr std::array<std::string_view, 2> senses{"clockwise", "counter-clockwise"};
    const double sense = pulley.choice(pulley.field("turn"), senses, i18n("turn cannot be")) == 0 ? -1 : 1;
    const Feature& rim = disc.outline.features.front();
    RopeNode node{{body, rim.centre}, sense * pulley.number_if_given("radius").value_or(rim.radius)};
    node.laps = pulley.whole_number("laps");

    const Material material = read_material(pulley);
    const Surface surface = surface_between({}, {}, material);
    node.slips = (material.mu || material.mu_s) && !surface.never_slips();
    if (node.slips && is_end) part.fail(item, i18n("a rope is tied to the drum at its end, and cannot slip on it"));
    node.mu = surface.mu.steady;
    node.mu_s = std::max(node.mu, surface.mu_s.steady);
    return node;
}

RopeNode read_hand(const Entries& hand) {
    if (!hand.has("heading")) return {.centre = {room, hand.point("at")}, .is_hand = true};
    hand.exclude({"at"}, "heading");
    return {.is_hand = true, .heading = direction_of(hand.number("heading"))};
}

/// Whether it is a pulley with no inertia, which nothing but this rope turns, and that only once.
bool is_light(const Assembly& assembly, const RopeNode& pulley, const std::vector<int>& turned_by_rope) {
    const int body = pulley.centre.body;
    const auto turns_it = [&](const auto& link) { return std::ranges::count(link->turned, body) > 0; };
    return assembly.bodies[body].inertia == 0 && pulley.centre.offset.isZero(0) &&
           std::ranges::count(turned_by_rope, body) == 1 && std::ranges::none_of(assembly.links, turns_it);
}

std::vector<RopeNode> read_path(const Workpiece& part, std::span<const Field> path, Link& rope) {
    std::vector<RopeNode> nodes;
    for (const Field& item : path) {
        const bool is_end = &item == &path.front() || &item == &path.back();
        RopeNode& node = nodes.emplace_back();
        if (item.find("over")) {
            node = read_pulley(part, item, is_end);
            rope.can_end = true;
        } else if (!is_end) {
            part.fail(
                item,
                i18n("between its ends a rope goes over discs, as in: { over = \"pulley\", turn = \"clockwise\" }"));
        } else if (item.find("pull") || item.find("heading")) {
            const Entries hand = part.nested(item, hand_keys());
            node = read_hand(hand);
            rope.amounts[0] = hand.amount("pull");
        } else {
            node = {part.end_in(item)};
        }
        node.entry = nodes.size() - 1;
        rope.bodies.push_back(node.centre.body);
        if (node.centre.body == room && !node.heading) part.assembly.bounds.extend(node.centre.offset);
        if (node.radius != 0 || !node.centre.offset.isZero(0)) rope.turned.push_back(node.centre.body);
    }
    for (RopeNode& pulley : std::span(nodes).subspan(1, nodes.size() - 2)) {
        pulley.is_light = is_light(part.assembly, pulley, rope.turned);
        pulley.slips = pulley.slips && !pulley.is_light;
        rope.rubs = rope.rubs || (pulley.slips && pulley.mu_s > 0);
    }
    return nodes;
}

/// Gives the length of the longest stretch.
double measure_course(const Workpiece& part, std::span<const Field> path, const RopeCourse& course) {
    const Frame frame = part.assembly.first_frame();
    const double slack = part.number("slack");
    double longest = 0;
    for (std::size_t i = 0; i < course.stretch_count(); ++i) {
        const Tangent stretch = course.tangent(frame, i);
        const double radii = std::abs(course.node(i).radius) + std::abs(course.node(i + 1).radius);
        if (radii > 0 ? !(stretch.length > 2 * RopeCourse::run_out_share * radii)
                      : stretch.length + slack < any_length.low) {
            part.fail(path[i + 1], i18n("it cannot run from entry %1 of its path to the next: they overlap, or a "
                                        "turn has the wrong sense",
                                        {std::to_string(i + 1)}));
        }
        part.assembly.bounds.extend(stretch.start).extend(stretch.end);
        longest = std::max(longest, stretch.length + slack);
    }
    return longest;
}

void build_rope(const Workpiece& part) {
    constexpr std::size_t most_nodes = 20;
    const std::span<const Field> path = part.list("path", 2, most_nodes);
    const auto rope = std::make_shared<Rope>();
    std::vector<RopeNode> nodes = read_path(part, path, *rope);
    rope->motor = Motor::read(part, false);
    rope->speed = rope->motor ? rope->motor->typical_rate() : 0;

    if (nodes.front().is_hand && nodes.back().is_hand)
        part.fail(i18n("only one end of a rope can be pulled by a hand"));
    if (rope->motor && nodes.front().is_hand) part.exclude({"motor"}, "pull");
    if (std::ranges::count(rope->bodies, room) == std::ssize(rope->bodies)) part.fail(i18n("it is tied to no body"));
    if (nodes.size() > 2 || nodes[0].is_hand || nodes[1].is_hand)
        part.exclude({"slack"}, nodes.size() > 2 ? "over" : "pull");

    double largest = 0;
    for (const int body : rope->bodies)
        largest = std::max(largest, body == room ? 0 : part.assembly.solid_of(body).reach);
    const RopeCourse course(std::move(nodes), part.assembly.first_frame(), part.number("slack"),
                            arm_length_for(largest));
    rope->length = measure_course(part, path, course);
    rope->take(course);
    part.add_link(rope);
}

std::vector<Column> rope_columns(const Field& part) {
    std::vector<Column> columns;
    const Field* path = part.find("path");
    for (std::size_t i = 1; path && i < std::min<std::size_t>(path->items.size(), 100); ++i)
        columns.push_back({"tension" + std::to_string(i), "N", i18n("tension T_%1", {std::to_string(i)})});
    return columns;
}

void place_rope(Clicks& clicks) {
    const std::vector<End> ends = clicks.ends(true);
    if (ends.size() < 2) return;
    if (std::ranges::all_of(ends, &std::string::empty, &End::body)) return clicks.object_to_missing_body();
    std::vector<Field> path;
    for (const End& end : ends) {
        const Field turn = text_field(end.radius > 0 ? "counter-clockwise" : "clockwise");
        path.push_back(end.radius == 0 ? end_field(clicks.assembly, end)
                                       : table_field({{"over", text_field(end.body)}, {"turn", turn}}));
    }
    clicks.add("rope", "rope", table_field({{"path", list_field(std::move(path))}}));
    // A second click on a pulley makes it the drum at which the rope ends.
    clicks.is_complete = ends.back().radius == 0 || ends.size() < clicks.distinct_places().size();
}

}  // namespace

std::span<const Key> pulley_keys() {
    static const std::vector<Key> all{
        word_key("over", {}, "", "A disc. As the first or last entry, it is a drum with endless rope wound on it.")
            .as(Meaning::part),
        word_key("turn", i18n("turn"), "",
                 "`clockwise` or `counter-clockwise`: the sense in which the path goes round it.")
            .one_of({{"clockwise", i18n("clockwise")}, {"counter-clockwise", i18n("counter-clockwise")}}),
        number_key("radius", i18n("radius"), "m", "Of a drum. Unless given, the disc's.", {}, any_length),
        number_key(
            "mu", i18n("friction μ"), "",
            "With this the rope can slip on the disc, and with 0 it is a smooth peg. Unless given, it never slips.", {},
            any_friction)
            .or_infinite(),
        number_key("mu_s", i18n("static μ_s"), "",
                   "The coefficient of static friction. It is `mu` unless given, and may not be smaller.", {},
                   any_friction),
        number_key("laps", i18n("whole turns"), "", "How many more times the rope goes right round the disc.", 0,
                   {0, 20})
            .as(Meaning::count)};
    return all;
}

std::span<const Key> hand_keys() {
    static const std::vector<Key> all{
        point_key("at", i18n("place"), "m", "`[x, y]` of a place in the room that the rope runs through.", {},
                  any_place)
            .as(Meaning::place),
        number_key("heading", i18n("direction"), "°",
                   "In place of `at`: the direction from the body to the hand, wherever the body goes.", {}, any_place)
            .rival_of({"at"}),
        number_key("pull", i18n("pull"), "N", "The force with which it is pulled. It may be a live formula.", {},
                   not_negative)
            .live()};
    return all;
}

Kind rope_kind() {
    return {.name = "rope",
            .title = i18n("Rope"),
            .summary =
                "It has no mass, does not stretch, only pulls, and meets only what its path names. "
                "It comes taut without a bounce.",
            .rank = 100,
            .family = Family::rope,
            .keys = {structure_key("path", i18n("path"), "",
                                   "Two ends, and between them any pulleys. An end may also be a drum or a hand.")
                         .as(Meaning::ends),
                     number_key("slack", i18n("slack"), "m", "What a rope without pulleys has to spare at the start.",
                                0, {0, any_length.high}),
                     structure_key("motor", i18n("motor"), "", "Shortens it at its first end.").as(Meaning::motor),
                     until_key(), force_symbol_key()},
            .build = build_rope,
            .columns = rope_columns,
            .tools = {{"rope", i18n("Rope"),
                       i18n("Click one end, each pulley, and the other end. For a yo-yo, double-click the rim."),
                       place_rope}}};
}

}  // namespace spinlab::mechanism
