#pragma once

// Making and changing the typed values of a mechanism.

#include <span>
#include <string_view>

#include "engine/numerics/vectors.hpp"
#include "scenes/mechanisms/description/mechanism.hpp"

namespace spinlab::mechanism {

/// To twelve decimals, which is far inside the distance at which parts touch, and hides the rounding of a drag.
[[nodiscard]] double tidy(double value);
[[nodiscard]] double to_nearest(double value, double step);
[[nodiscard]] bool is_multiple(double value, double step);

[[nodiscard]] Field number_field(double value);
[[nodiscard]] Field text_field(std::string text);
[[nodiscard]] Field flag_field(bool value);
[[nodiscard]] Field point_field(const Vector2& point);
[[nodiscard]] Field points_field(std::span<const Vector2> points);
[[nodiscard]] Field list_field(std::vector<Field> items);
[[nodiscard]] Field table_field(std::initializer_list<std::pair<std::string_view, Field>> entries);

[[nodiscard]] Field* entry_of(Field& table, std::string_view key);
/// Whether it is `inf`, with quotes or without.
[[nodiscard]] bool is_infinite(const Field& field);
/// The text under a key, or nothing.
[[nodiscard]] std::string text_at(const Field& table, std::string_view key);
/// The items of a list. A lone value counts as a list of one.
[[nodiscard]] std::span<const Field> items_at(const Field& table, std::string_view key);
[[nodiscard]] std::span<Field> items_at(Field& table, std::string_view key);
/// Gives a field another value under its own key.
void assign(Field& field, Field value);
/// Takes a number or a formula from its `old` value to another. A formula gets a number added to it.
void change_number(Field& field, double old, double value);
/// A new key goes last.
void put(Field& table, std::string_view key, Field value);
void drop(Field& table, std::initializer_list<std::string_view> keys);
/// The new entry takes the place of the old one.
void replace(Field& table, std::string_view old_key, std::string_view key, Field value);

/// The stem itself if no entry of the table has it, and otherwise with the lowest number that is free.
[[nodiscard]] std::string free_name(const Field& table, std::string_view stem);

}  // namespace spinlab::mechanism
