#include "app/lessons/lesson_mechanism.hpp"

#include <fmt/format.h>

#include "app/lessons/toml/toml_mechanism.hpp"
#include "app/lessons/toml/toml_text.hpp"
#include "app/lessons/toml/toml_value.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab {
namespace {

/// The left side of a formula may be a Greek letter, which TOML takes only in quotes.
std::string key_text(const std::string& key) {
    const bool is_bare =
        lower_case(key).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
    return is_bare && !key.empty() ? key : toml_text(key);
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

Field parse_field(std::string_view text) { return *parse_fields(fmt::format("value = {}", text)).find("value"); }

Field parse_fields(std::string_view text) {
    const std::string place = i18n("The value");
    return field_of(TomlValue(parse_toml(text, place), {}, place));
}

std::shared_ptr<const MechanismScene> read_mechanism(const TomlValue& file, bool as_draft) {
    Mechanism mechanism = mechanism_in(file);
    try {
        return as_draft ? MechanismScene::make_draft(std::move(mechanism)) : MechanismScene::make(std::move(mechanism));
    } catch (const MechanismError& error) {
        file.fail_at(error.line(), error.what());
    }
}

std::string mechanism_sections(const Mechanism& mechanism, std::string_view owner) {
    std::string text;
    for (const Field* table :
         {&mechanism.sliders, &mechanism.values, &mechanism.measures, &mechanism.parts, &mechanism.theory}) {
        if (!table->items.empty() || table == &mechanism.parts) text += fmt::format("\n[{}{}]\n", owner, table->key);
        for (const Field& entry : table->items) text += toml_line(key_text(entry.key), field_text(entry));
    }
    return text;
}

}  // namespace spinlab
