#pragma once

// Reads and changes the fields of a mechanism that is stated in plain numbers.

#include <algorithm>
#include <stdexcept>

#include "scenes/mechanisms/description/fields.hpp"

namespace spinlab::test::fields {

using mechanism::entry_of;
using mechanism::put;

/// Throws std::invalid_argument for a formula.
[[nodiscard]] inline double number_in(const Field& field) {
    if (field.type != Field::Type::number) throw std::invalid_argument("not a plain number: " + field.text);
    return field.number;
}

[[nodiscard]] inline double number_or(const Field& table, std::string_view key, double otherwise) {
    const Field* entry = table.find(key);
    return entry ? number_in(*entry) : otherwise;
}

[[nodiscard]] inline Vector2 pair_in(const Field& pair) {
    return {number_in(pair.items.at(0)), number_in(pair.items.at(1))};
}

[[nodiscard]] inline Field field_of(double number) { return {.type = Field::Type::number, .number = number}; }
[[nodiscard]] inline Field field_of(std::string text) { return {.type = Field::Type::text, .text = std::move(text)}; }
[[nodiscard]] inline Field field_of(const Vector2& pair) {
    return {.type = Field::Type::list, .items = {field_of(pair.x()), field_of(pair.y())}};
}

[[nodiscard]] inline const std::string& kind_of(const Field& part) { return part.find("kind")->text; }

[[nodiscard]] inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

/// Visits every number, flag, text, list and table within a table, with the key that it stands under. The items of a
/// list stand under the list's key.
template <typename Visit>
void visit_within(Field& whole, const Visit& visit, std::string_view list_key = {}) {
    for (Field& item : whole.items) {
        const std::string_view key = whole.type == Field::Type::list ? list_key : std::string_view(item.key);
        visit(key, item);
        visit_within(item, visit, key);
    }
}

/// Whether this is an `[x, y]` in the room.
[[nodiscard]] inline bool is_place(std::string_view key, const Field& field) {
    return is_one_of(key, {"at", "from", "to", "centre", "corners", "through", "ends", "path"}) &&
           field.type == Field::Type::list && field.items.size() == 2 && field.items[0].type == Field::Type::number;
}

/// Whether this names a part, perhaps with one of its points after a dot.
[[nodiscard]] inline bool is_reference(std::string_view key, const Field& field) {
    return is_one_of(key, {"on", "fixed_to", "joins", "between", "at", "ends", "path", "body", "over"}) &&
           field.type == Field::Type::text;
}

}  // namespace spinlab::test::fields
