#include "language/text.hpp"
#include "language/typed_text.hpp"
#include "mechanisms/motion/history.hpp"
#include "mechanisms/parts/kind.hpp"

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
        gate.column = part.choice(part.field("when"), names_of(part.assembly.columns), i18n("there is no column"));
        if (!part.assembly.columns[*gate.column].words.empty())
            part.fail(part.field("when"),
                      i18n("this column holds words. Wait for an event instead, as in: event = \"slip\""));
        gate.value = part.number("reaches");
    }
    part.assembly.gates.push_back(std::move(gate));
}

}  // namespace

Kind gate_kind() {
    return {"gate",
            "Fires when a column crosses a value, as a light gate does. Starting on the value, or touching it and "
            "turning back, is no crossing. A jump across it is one.",
            Kind::Stage::gate,
            {word_key("when", "", "A column, such as `ball_y`."),
             number_key("reaches", "", "The value, in the column's own unit, so an angle is in radians.", 0),
             word_key("event", "", "In place of those two: an event, such as `land`."),
             word_key("part", "", "With `event`: the part that it must name. Unless given, any."),
             number_key("count", "", "With 2 it fires at the second crossing, and so on.", 1, {1, 1e6}),
             flag_key("ends", "", "With `true` the run ends there.", 0)},
            build_gate};
}

}  // namespace spinlab::mechanism
