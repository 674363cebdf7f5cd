#include "app/workbench/meanings.hpp"

namespace spinlab::workbench {
namespace {

void visit_texts(Field& field, Meaning meaning, const std::function<void(Field&, Meaning)>& visit) {
    const bool is_end = meaning == Meaning::end || meaning == Meaning::ends;
    if (field.type == Field::Type::text) {
        const bool is_name = meaning == Meaning::part || meaning == Meaning::column || meaning == Meaning::word;
        return visit(field, is_end                      ? Meaning::part
                            : meaning == Meaning::event ? Meaning::word
                            : is_name                   ? meaning
                                                        : Meaning::quantity);
    }
    if (field.type == Field::Type::table)
        return for_each_text(field, is_end ? keys_of_end(field) : std::span<const Key>(), visit);
    // An end that is a list is a pair of coordinates.
    for (Field& item : field.items)
        visit_texts(item, meaning == Meaning::ends ? Meaning::end : is_end ? Meaning::place : meaning, visit);
}

}  // namespace

void for_each_text(Field& table, std::span<const Key> keys, const std::function<void(Field&, Meaning)>& visit) {
    for (Field& entry : table.items) {
        const Key* key = find_key(keys, entry.key);
        visit_texts(entry, key ? key->meaning : Meaning::quantity, visit);
    }
}

std::span<const Key> keys_of_end(const Field& end) {
    return end.find("over") ? pulley_keys() : end.find("pull") ? hand_keys() : end_keys();
}

std::string_view key_with(const Field& part, Meaning meaning) {
    const std::vector<Key>& keys = kind_of(part).keys;
    const auto found = std::ranges::find(keys, meaning, &Key::meaning);
    return found == keys.end() ? std::string_view() : found->name;
}

std::string_view arrow_key(const Field& part) {
    const std::string_view force = key_with(part, Meaning::force);
    return force.empty() ? key_with(part, Meaning::impulse) : force;
}

double arrow_unit(const Field& part, const Scale& scale) {
    return key_with(part, Meaning::force).empty() ? scale.speed : scale.force;
}

bool is_spot(const Field& part) { return !key_with(part, Meaning::end).empty() && arrow_key(part).empty(); }

}  // namespace spinlab::workbench
