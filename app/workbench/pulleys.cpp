#include "app/workbench/pulleys.hpp"

#include "scenes/mechanisms/description/fields.hpp"

namespace spinlab::workbench {
namespace {

bool joins_to_room(const Field& part, std::string_view body) {
    const std::span<const Field> joins = items_at(part, "joins");
    return joins.size() == 1 && same_name(joins.front().text, body);
}

/// Only on another disc may one that is welded be meant to turn, as a step of a pulley.
bool cannot_turn(const Field& parts, std::string_view disc) {
    const auto is_frame = [&](std::string_view name) {
        const Field* other = parts.find(name);
        return other && key_with(*other, Meaning::radius).empty();
    };
    const Field* own = parts.find(disc);
    return own && (is_frame(text_at(*own, "fixed_to")) || std::ranges::any_of(parts.items, [&](const Field& part) {
                       const std::span<const Field> joins = items_at(part, "joins");
                       const auto is_own = [&](const Field& name) { return same_name(name.text, disc); };
                       const Field* turns = part.find("turns");
                       if (is_of(part, Joint::slide))
                           return joins_to_room(part, disc) && !(turns && turns->number != 0);
                       return is_of(part, Joint::rigid) && std::ranges::any_of(joins, is_own) &&
                              (joins.size() == 1 || is_frame(joins.front().text) || is_frame(joins.back().text));
                   }));
}

}  // namespace

Mount mount_of(const Draft& draft, std::string_view pulley) {
    if (cannot_turn(draft.design().mechanism.parts, pulley)) return Mount::peg;
    return draft.hinge_of(pulley) ? Mount::fixed : Mount::movable;
}

void set_mount(Revision& revision, const std::string& pulley, Mount mount) {
    Field& parts = revision.design().mechanism.parts;
    std::erase_if(parts.items, [&](const Field& part) { return joins_to_room(part, pulley); });
    drop(revision.part(pulley), {"fixed_to"});
    if (mount != Mount::movable) {
        const bool turns = mount == Mount::fixed;
        put(parts, free_name(parts, turns ? "axle" : "weld"),
            table_field({{"kind", text_field(turns ? "pin" : "weld")}, {"joins", names_field({pulley})}}));
    }
    smooth_new_pegs(revision);
}

void smooth_new_pegs(Revision& revision) {
    Field& parts = revision.design().mechanism.parts;
    const Draft& before = revision.before();
    for (Field& rope : parts.items) {
        const std::span<Field> path = is_of(rope, Family::rope) ? items_at(rope, "path") : std::span<Field>();
        for (std::size_t i = 1; i + 1 < path.size(); ++i) {
            const std::string disc = text_at(path[i], "over");
            const bool is_new = !before.part(rope.key) || !cannot_turn(before.design().mechanism.parts, disc);
            if (is_new && !path[i].find("mu") && cannot_turn(parts, disc)) put(path[i], "mu", number_field(0));
        }
    }
}

bool waits_for_rope(const Draft& draft, const MechanismError& fault) {
    const Solid* solid = draft.solid(fault.name());
    return solid && draft.is_pulley(*solid) && draft.body(solid->name)->mass == 0 &&
           !draft.has_rope_round(solid->name) && fault.cure() &&
           std::ranges::count(fault.cure()->given, "mass", &Field::key) > 0;
}

}  // namespace spinlab::workbench
