#include "app/lessons/toml/toml_mechanism.hpp"

#include "app/lessons/toml/toml_value.hpp"
#include "scenes/language/text.hpp"
#include "scenes/settings.hpp"

namespace spinlab {
namespace {

/// No key nests deeper, or lists more, so this only bounds the work that a foreign file can cause.
constexpr int deepest = 6;
constexpr std::size_t most_items = 2000;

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

Field field_of(const TomlValue& value, int depth) {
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
        field.number = value.is_infinite() ? std::numeric_limits<double>::infinity() : value.number();
    }
    return field;
}

Mechanism mechanism_in(const TomlValue& file) {
    Mechanism mechanism{.sliders = table_at(file, "sliders"),
                        .values = table_at(file, "values"),
                        .measures = table_at(file, "measures"),
                        .parts = table_at(file, "parts"),
                        .theory = table_at(file, "theory")};
    if (const auto title = file.find("title")) mechanism.title = title->text();
    if (const auto watch = file.find("watch")) mechanism.watch = watch->text();
    if (const auto duration = file.find("duration")) mechanism.duration = duration->number_within(duration_limits, "s");
    return mechanism;
}

}  // namespace spinlab
