#include "app/core/lessons/lesson_mechanism.hpp"

#include <fmt/format.h>

#include "app/core/toml/toml_text.hpp"
#include "app/core/toml/toml_value.hpp"
#include "language/text.hpp"

namespace spinlab {
namespace {

/// No key nests deeper, or lists more, so this only bounds the work that a foreign file can cause.
constexpr int deepest = 6;
constexpr std::size_t most_items = 2000;

Field field_of(const TomlValue& value, int depth = 0) {
    Field field{std::string(value.key()), value.line()};
    if (depth > deepest) value.fail(i18n("%1 has more brackets within brackets than any key takes", {value.key()}));
    if (value.is_text()) {
        field.type = Field::Type::text;
        field.text = value.text();
    } else if (value.is_flag()) {
        field.type = Field::Type::flag;
        field.number = value.flag() ? 1 : 0;
    } else if (value.is_list() || value.is_table()) {
        field.type = value.is_list() ? Field::Type::list : Field::Type::table;
        for (const TomlValue& item : value.is_list() ? value.items(most_items) : value.entries())
            field.items.push_back(field_of(item, depth + 1));
    } else {
        field.type = Field::Type::number;
        field.number = value.number();
    }
    return field;
}

Field table_at(const TomlValue& file, std::string_view key) {
    const auto value = file.find(key);
    if (!value) return {std::string(key)};
    // This refuses what is no table.
    std::ignore = value->entries();
    Field table = field_of(*value);
    table.key = key;
    return table;
}

}  // namespace

std::string field_text(const Field& field) {
    if (field.type == Field::Type::number) return toml_number(field.number);
    if (field.type == Field::Type::flag) return toml_flag(field.number != 0);
    if (field.type == Field::Type::text) return toml_text(field.text);
    std::vector<std::string> items;
    for (const Field& item : field.items)
        items.push_back(field.type == Field::Type::list ? field_text(item) : item.key + " = " + field_text(item));
    return field.type == Field::Type::list ? fmt::format("[{}]", fmt::join(items, ", "))
                                           : fmt::format("{{ {} }}", fmt::join(items, ", "));
}

Field parse_field(std::string_view text) {
    const std::string place = i18n("The value");
    const toml::table table = parse_toml(fmt::format("value = {}", text), place);
    return field_of(TomlValue(*table.get("value"), "value", place));
}

std::shared_ptr<const MechanismScene> read_mechanism(const TomlValue& file, bool as_draft) {
    Mechanism mechanism{.sliders = table_at(file, "sliders"),
                        .values = table_at(file, "values"),
                        .parts = table_at(file, "parts"),
                        .theory = table_at(file, "theory")};
    if (const auto title = file.find("title")) mechanism.title = title->text();
    if (const auto watch = file.find("watch")) mechanism.watch = watch->text();
    if (const auto duration = file.find("duration")) mechanism.duration = duration->number_within(duration_limits, "s");
    try {
        return as_draft ? MechanismScene::make_draft(std::move(mechanism)) : MechanismScene::make(std::move(mechanism));
    } catch (const MechanismError& error) {
        file.fail_at(error.line(), error.what());
    }
}

std::string mechanism_sections(const Mechanism& mechanism, std::string_view owner) {
    std::string text;
    for (const Field* table : {&mechanism.sliders, &mechanism.values, &mechanism.parts, &mechanism.theory}) {
        if (!table->items.empty() || table == &mechanism.parts) text += fmt::format("\n[{}{}]\n", owner, table->key);
        for (const Field& entry : table->items) text += toml_line(entry.key, field_text(entry));
    }
    return text;
}

}  // namespace spinlab
