#include "scenes/mechanisms/description/keys.hpp"

#include <algorithm>
#include <cmath>

#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::mechanism {

Key Key::as(Meaning own) && {
    meaning = own;
    return std::move(*this);
}

Key Key::prominent() && {
    is_prominent = true;
    return std::move(*this);
}

Key Key::hidden_by(std::initializer_list<std::string_view> keys) && {
    hiding_keys = keys;
    return std::move(*this);
}

Key Key::rival_of(std::initializer_list<std::string_view> keys) && {
    rivals = keys;
    return std::move(*this);
}

Key KeyMaker::operator()(std::string_view name, std::string label, std::string_view unit, std::string_view help,
                         std::optional<double> initial, Range limits) const {
    return {name, std::move(label), unit, help, initial, limits, type};
}

const Key* find_key(std::span<const Key> keys, std::string_view name) {
    const auto found = std::ranges::find_if(keys, [&](const Key& key) { return same_name(key.name, name); });
    return found == keys.end() ? nullptr : &*found;
}

Entries::Entries(const Field& table, std::span<const Key> keys, std::string_view part, Formulas& formulas)
    : table_(table), keys_(keys), part_(part), formulas_(formulas) {
    if (table.type != Field::Type::table)
        fail(i18n("%1 must be a table in braces, with keys among: %2", {table.key, listed(names_of(keys))}));
    for (const Field& entry : table.items) {
        if (table.find(entry.key) != &entry) fail(entry, i18n("%1 is given twice", {entry.key}));
        if (find_key(keys, entry.key)) continue;
        blaming(part, entry.line, [&] { return index_of_name(entry.key, names_of(keys), i18n("there is no key")); });
    }
}

void Entries::fail(const Field& where, std::string_view reason) const {
    throw MechanismError(part_, where.line, reason);
}

void Entries::exclude(std::initializer_list<std::string_view> keys, std::string_view given) const {
    for (const std::string_view key : keys) {
        if (has(key)) fail(field(key), i18n("%1 does not go with %2", {key, given}));
    }
}

const Key& Entries::declared(std::string_view key) const {
    const auto found = std::ranges::find(keys_, key, &Key::name);
    if (found == keys_.end()) throw std::logic_error("the key " + std::string(key) + " is not declared");
    return *found;
}

const Field& Entries::field(std::string_view key) const {
    const Field* found = table_.find(key);
    if (!found) fail(i18n("%1 is missing", {key}));
    return *found;
}

double Entries::number_in(const Field& field, Range limits, std::string_view unit) const {
    // A number may carry its key's unit, as a setting's may.
    const std::string_view text = field.text;
    const std::size_t digits = text.find_last_of("0123456789", text.find_first_not_of("0123456789. ", 1)) + 1;
    const bool has_unit =
        !unit.empty() && digits > 0 && trimmed(text.substr(digits)) == unit && text.find_first_of("-.0123456789") == 0;
    const double value = blaming(
        part_, field.line, [&] { return has_unit ? number_for(field.key, text, unit) : formulas_.value_of(field); });
    if (value >= limits.low && value <= limits.high) return value;
    fail(field, i18n("%1 must be from %2 to %3, not %4",
                     {field.key, brief(limits.low), with_unit(brief(limits.high), unit), brief(value, 15)}));
}

std::optional<double> Entries::number_if_given(std::string_view key) const {
    const Field* found = table_.find(key);
    return found ? std::optional(number_in(*found, declared(key).limits, declared(key).unit)) : std::nullopt;
}

double Entries::number(std::string_view key) const {
    const Key& own = declared(key);
    return own.initial && !has(key) ? *own.initial : number_in(field(key), own.limits, own.unit);
}

int Entries::whole_number(std::string_view key) const {
    const double value = number(key);
    if (value != std::round(value))
        fail(field(key), i18n("%1 must be a whole number, not %2", {key, brief(value, 15)}));
    return static_cast<int>(value);
}

Vector2 Entries::point_in(const Field& pair, Range limits) const {
    if (pair.type != Field::Type::list || pair.items.size() != 2)
        fail(pair, i18n("%1 needs two numbers in brackets, as in [0.5, 2]. Write decimals with a point", {pair.key}));
    return {number_in(pair.items[0], limits, {}), number_in(pair.items[1], limits, {})};
}

std::vector<Vector2> Entries::points(std::string_view key, std::size_t least, std::size_t most) const {
    std::vector<Vector2> all;
    for (const Field& item : list(key, least, most)) all.push_back(point_in(item));
    return all;
}

bool Entries::flag(std::string_view key) const {
    const Field* found = table_.find(key);
    if (found && found->type != Field::Type::flag)
        fail(*found, i18n("%1 must be true or false, without quotes", {key}));
    return (found ? found->number : declared(key).initial.value_or(0)) != 0;
}

std::span<const Field> Entries::list(std::string_view key, std::size_t least, std::size_t most) const {
    const Field& found = field(key);
    const auto items = found.type == Field::Type::list ? std::span(found.items) : std::span(&found, 1);
    if (items.size() >= least && items.size() <= most) return items;
    const std::string count = std::to_string(items.size());
    fail(found, least == most ? i18n("%1 needs %2 entries, not %3", {key, std::to_string(least), count})
                              : i18n("%1 needs from %2 to %3 entries, not %4",
                                     {key, std::to_string(least), std::to_string(most), count}));
}

std::size_t Entries::choice(const Field& text, std::span<const std::string_view> names,
                            std::string_view unknown) const {
    if (text.type != Field::Type::text) fail(text, i18n("%1 needs a name in quotes", {text.key}));
    const auto found = std::ranges::find(names, text.text);
    if (found != names.end()) return found - names.begin();
    return blaming(part_, text.line, [&] { return index_of_name(text.text, names, unknown); });
}

}  // namespace spinlab::mechanism
