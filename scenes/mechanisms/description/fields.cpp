#include "scenes/mechanisms/description/fields.hpp"

#include <algorithm>
#include <cmath>

#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::mechanism {
namespace {

/// The items of a list have its key, as they do when a file is read.
void give_key(Field& field, const std::string& key) {
    field.key = key;
    if (field.type != Field::Type::list) return;
    for (Field& item : field.items) give_key(item, key);
}

}  // namespace

double tidy(double value) { return std::abs(value) < 1e3 ? std::round(value * 1e12) / 1e12 + 0.0 : value; }

double to_nearest(double value, double step) { return tidy(std::round(value / step) * step); }

bool is_multiple(double value, double step) { return std::abs(value - to_nearest(value, step)) < 1e-9; }

Field number_field(double value) { return {.type = Field::Type::number, .number = tidy(value)}; }

Field text_field(std::string text) { return {.type = Field::Type::text, .text = std::move(text)}; }

Field flag_field(bool value) { return {.type = Field::Type::flag, .number = value ? 1.0 : 0.0}; }

Field point_field(const Vector2& point) { return list_field({number_field(point.x()), number_field(point.y())}); }

Field points_field(std::span<const Vector2> points) {
    std::vector<Field> items(points.size());
    std::ranges::transform(points, items.begin(), point_field);
    return list_field(std::move(items));
}

Field list_field(std::vector<Field> items) { return {.type = Field::Type::list, .items = std::move(items)}; }

Field table_field(std::initializer_list<std::pair<std::string_view, Field>> entries) {
    Field table;
    for (const auto& [key, value] : entries) put(table, key, value);
    return table;
}

Field* entry_of(Field& table, std::string_view key) {
    const Field* found = table.type == Field::Type::table ? table.find(key) : nullptr;
    return found ? &table.items[found - table.items.data()] : nullptr;
}

bool is_infinite(const Field& field) {
    if (field.type == Field::Type::number) return field.number == std::numeric_limits<double>::infinity();
    return same_name(trimmed(field.text), "inf") || trimmed(field.text) == "∞";
}

std::string text_at(const Field& table, std::string_view key) {
    const Field* found = table.find(key);
    return found ? found->text : std::string();
}

std::span<const Field> items_at(const Field& table, std::string_view key) {
    const Field* found = table.find(key);
    if (!found) return {};
    return found->type == Field::Type::list ? std::span(found->items) : std::span(found, 1);
}

std::span<Field> items_at(Field& table, std::string_view key) {
    Field* found = entry_of(table, key);
    if (!found) return {};
    return found->type == Field::Type::list ? std::span(found->items) : std::span(found, 1);
}

void assign(Field& field, Field value) {
    give_key(value, field.key);
    field = std::move(value);
}

// What an earlier drag has added is taken into the new sum, so that a formula grows by one term at most.
void change_number(Field& field, double old, double value) {
    if (std::abs(old - value) < 1e-11) return;
    std::string_view formula = trimmed(field.text);
    const std::size_t number_start = formula.find_first_not_of('-');
    const bool is_plain = formula.empty() || (formula.find_first_of("0123456789.,") == number_start &&
                                              formula.find_first_of("-+*/^(", number_start) == std::string_view::npos);
    if (is_plain) return assign(field, number_field(value));
    double sum = value - old;
    const std::size_t sign = formula.find_last_not_of("0123456789. ");
    const bool ends_with_term = sign > 1 && sign + 2 < formula.size() &&
                                (formula.substr(sign - 1, 3) == " + " || formula.substr(sign - 1, 3) == " - ") &&
                                std::string_view("+-*/^").find(formula[sign - 2]) == std::string_view::npos;
    if (const auto term = ends_with_term ? parse_number(formula.substr(sign + 2)) : std::nullopt) {
        sum += formula[sign] == '-' ? -*term : *term;
        formula = formula.substr(0, sign - 1);
    }
    sum = tidy(sum);
    assign(field,
           text_field(std::string(formula) + (sum == 0 ? "" : (sum < 0 ? " - " : " + ") + exact(std::abs(sum)))));
}

void put(Field& table, std::string_view key, Field value) {
    Field* known = entry_of(table, key);
    assign(known ? *known : table.items.emplace_back(Field{std::string(key)}), std::move(value));
}

void drop(Field& table, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys)
        std::erase_if(table.items, [&](const Field& item) { return same_name(item.key, key); });
}

void replace(Field& table, std::string_view old_key, std::string_view key, Field value) {
    if (Field* old = entry_of(table, old_key); old && !table.find(key)) old->key = key;
    put(table, key, std::move(value));
}

std::string free_name(const Field& table, std::string_view stem) {
    std::string name(stem);
    const std::string bare = name.substr(0, name.find_last_not_of("0123456789") + 1);
    for (int number = 2; table.find(name); ++number) name = bare + std::to_string(number);
    return name;
}

}  // namespace spinlab::mechanism
