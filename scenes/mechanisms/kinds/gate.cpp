#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/motion/history.hpp"
#include "scenes/mechanisms/parts/kind.hpp"

namespace spinlab::mechanism {
namespace {

/// The name that events give to what the user has named: a link, a contact, or two solids with a + between them.
std::string event_part(const Workpiece& part, const Field& typed) {
    const Assembly& assembly = part.assembly;
    std::vector<std::string> names;
    for (const auto& link : assembly.links) names.push_back(link->name);
    for (int second = 0; second < std::ssize(assembly.solids); ++second) {
        for (int first = 0; first < second; ++first) {
            if (!assembly.may_meet({first, second})) continue;
            const std::string& one = assembly.solids[first].name;
            const std::string& other = assembly.solids[second].name;
            names.push_back(assembly.name_of({first, second}));
            if (same_name(typed.text, one + "+" + other) || same_name(typed.text, other + "+" + one))
                return names.back();
        }
    }
    return names[part.choice(typed, std::vector<std::string_view>(names.begin(), names.end()),
                             i18n("no event can name"))];
}

void build_gate(const Workpiece& part) {
    Gate gate{part.identity()};
    gate.count = part.whole_number("count");
    gate.ends = part.flag("ends");
    if (part.has("event")) {
        part.exclude({"when", "reaches"}, "event");
        gate.event = contact_events[part.choice(part.field("event"), contact_events, i18n("there is no event"))];
        if (part.has("part")) gate.event_part = event_part(part, part.field("part"));
    } else {
        part.exclude({"part"}, "when");
        gate.column = part.column_named(part.field("when"));
        if (!part.assembly.columns[*gate.column].words.empty())
            part.fail(part.field("when"),
                      i18n("this column holds words. Wait for an event instead, as in: event = \"slip\""));
        gate.value = part.number("reaches");
    }
    part.assembly.gates.push_back(std::move(gate));
}

void place_gate(Clicks& clicks) {
    const Names bodies = clicks.bodies_at(clicks.places.front(), false);
    if (bodies.empty()) return clicks.object_to_missing_body();
    if (clicks.places.size() < 2) return;
    const Vector2 start = clicks.assembly.find_body(bodies.front())->start;
    const auto [place, is_on_a_part] = clicks.snapped(clicks.places.back(), bodies);
    const Vector2 way = place - start;
    const int axis = std::abs(way.x()) >= std::abs(way.y()) ? 0 : 1;
    // Unless it is put on a part, it is the distance from the start that is round.
    const double distance = is_on_a_part ? way[axis] : to_nearest(way[axis], clicks.scale.step());
    clicks.reading = with_unit(brief(std::abs(distance), 4), "m");
    clicks.add("gate", "gate",
               table_field({{"when", text_field(bodies.front() + (axis == 0 ? "_x" : "_y"))},
                            {"reaches", number_field(start[axis] + distance)},
                            {"ends", flag_field(true)}}));
}

}  // namespace

Kind gate_kind() {
    return {.name = "gate",
            .title = i18n("Gate"),
            .summary =
                "Fires when a column crosses a value, as a light gate does. Starting on the value, or touching it and "
                "turning back, is no crossing. A jump across it is one.",
            .rank = 150,
            .family = Family::gate,
            .keys = {word_key("when", i18n("watches"), "", "A column, such as `ball_y`.")
                         .as(Meaning::column)
                         .rival_of({"part"}),
                     number_key("reaches", i18n("fires at"), "",
                                "The value, in the column's own unit, so an angle is in radians.", 0),
                     word_key("event", i18n("waits for"), "", "In place of those two: an event, such as `land`.")
                         .as(Meaning::event)
                         .rival_of({"when", "reaches"}),
                     word_key("part", i18n("of the part"), "",
                              "With `event`: the part that it must name. Unless given, any.")
                         .as(Meaning::part),
                     number_key("count", i18n("count"), "", "With 2 it fires at the second crossing, and so on.", 1,
                                {1, 1e6})
                         .as(Meaning::count),
                     flag_key("ends", i18n("ends the run"), "", "With `true` the run ends there.", 0).prominent()},
            .build = build_gate,
            .outcomes =
                [](const Field&, std::span<const Column>, const std::function<std::string_view(std::string_view)>&) {
                    return std::vector<Column>{{"time", "s", i18n("time")}};
                },
            .tools = {
                {"gate", i18n("Gate"), i18n("Drag from a body to the line at which the run is to end."), place_gate}}};
}

}  // namespace spinlab::mechanism
