#include "scenes/mechanisms/description/keys.hpp"

#include <algorithm>
#include <cmath>

#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/description/fields.hpp"

namespace spinlab::mechanism {
namespace {

/// Whether a number carries its key's unit, as a setting's may.
bool carries_unit(std::string_view text, std::string_view unit) {
    const std::size_t digits = text.find_last_of("0123456789", text.find_first_not_of("0123456789. ", 1)) + 1;
    return !unit.empty() && digits > 0 && trimmed(text.substr(digits)) == unit &&
           text.find_first_of("-.0123456789") == 0;
}

bool is_of_place_or_velocity(const Column& column) {
    constexpr auto endings =
        std::to_array<std::string_view>({"x", "y", "vx", "vy", "speed", "angle", "omega", "s", "v", "length"});
    const std::size_t start = column.name.rfind('_');
    return start != std::string::npos && std::ranges::count(endings, column.name.substr(start + 1)) > 0;
}

}  // namespace

Key Key::as(Meaning own) && {
    meaning = own;
    return std::move(*this);
}

Key Key::live(Liveness how) && {
    liveness = how;
    return std::move(*this);
}

Key Key::one_of(std::vector<Word> all) && {
    words = std::move(all);
    meaning = Meaning::word;
    return std::move(*this);
}

Key Key::or_infinite() && {
    may_be_infinite = true;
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

Entries::Entries(const Field& table, std::span<const Key> keys, std::string_view part, Formulas& formulas,
                 Naming naming)
    : table_(table), keys_(keys), part_(part), formulas_(formulas), naming_(naming) {
    if (table.type != Field::Type::table)
        fail(i18n("%1 must be a table in braces, with keys among: %2", {table.key, listed(names_of(keys))}));
    for (const Field& entry : table.items) {
        if (table.find(entry.key) != &entry) fail(entry, i18n("%1 is given twice", {entry.key}));
        if (find_key(keys, entry.key)) continue;
        blaming(part, entry.line, [&] { return index_of_name(entry.key, names_of(keys), i18n("there is no key")); });
    }
}

std::string Entries::word_for(std::string_view key) const {
    const Key* own = naming_ == Naming::label ? find_key(keys_, key) : nullptr;
    return own && !own->label.empty() ? "“" + own->label + "”" : std::string(key);
}

void Entries::fail(const Field& where, std::string_view reason, std::optional<Cure> cure) const {
    throw MechanismError(part_, where.line, reason, std::move(cure));
}

void Entries::fail_in_order(std::string_view later, std::string_view earlier) const {
    fail(field(later), i18n("%1 must be later than %2", {word_for(later), word_for(earlier)}));
}

void Entries::exclude(std::initializer_list<std::string_view> keys, std::string_view given) const {
    for (const std::string_view key : keys) {
        if (has(key)) fail(field(key), i18n("%1 does not go with %2", {word_for(key), word_for(given)}));
    }
}

const Key& Entries::declared(std::string_view key) const {
    const auto found = std::ranges::find(keys_, key, &Key::name);
    if (found == keys_.end()) throw std::logic_error("the key " + std::string(key) + " is not declared");
    return *found;
}

const Field& Entries::field(std::string_view key) const {
    const Field* found = table_.find(key);
    if (!found) fail(i18n("%1 is missing", {word_for(key)}));
    return *found;
}

double Entries::number_in(const Field& field, Range limits, std::string_view unit) const {
    const double value = blaming(part_, field.line, [&] {
        return carries_unit(field.text, unit) ? number_for(field.key, field.text, unit) : formulas_.value_of(field);
    });
    if (value >= limits.low && value <= limits.high) return value;
    fail(field, i18n("%1 must be from %2 to %3, not %4",
                     {word_for(field.key), brief(limits.low), with_unit(brief(limits.high), unit), brief(value, 15)}));
}

std::optional<double> Entries::number_if_given(std::string_view key) const {
    const Field* found = table_.find(key);
    return found ? std::optional(number_in(*found, declared(key).limits, declared(key).unit)) : std::nullopt;
}

double Entries::number(std::string_view key) const {
    const Key& own = declared(key);
    return own.initial && !has(key) ? *own.initial : number_in(field(key), own.limits, own.unit);
}

Amount Entries::amount_in(const Field& field, const Key& key) const {
    if (key.may_be_infinite && is_infinite(field)) return {std::numeric_limits<double>::infinity()};
    const bool may_be_live =
        key.liveness != Liveness::steady && field.type == Field::Type::text && !carries_unit(field.text, key.unit);
    const Term term = may_be_live ? blaming(part_, field.line, [&] { return formulas_.term_of(field); }) : Term();
    if (!term.node) return {number_in(field, key.limits, key.unit)};

    Expression expression = formulas_.expression_of(term);
    for (const std::size_t index : expression.columns()) {
        const Column& column = formulas_.columns()[index];
        if (index > 0 && key.liveness == Liveness::time)
            fail(field, i18n("%1 may depend on the time t, but not on %2, since a motor's motion is given beforehand",
                             {word_for(field.key), column.name}));
        if (index > 0 && !is_of_place_or_velocity(column))
            fail(field, i18n("%1 may depend on the time, places and velocities, from which forces and accelerations "
                             "follow, but not on %2",
                             {word_for(field.key), column.name}));
    }
    return {0, std::make_shared<const LiveFormula>(LiveFormula{std::move(expression), std::string(part_),
                                                               std::string(key.name), field.text, key.limits.low < 0})};
}

Amount Entries::amount(std::string_view key) const {
    const Key& own = declared(key);
    return own.initial && !has(key) ? Amount{*own.initial} : amount_in(field(key), own);
}

std::optional<Amount> Entries::amount_if_given(std::string_view key) const {
    return has(key) ? std::optional(amount(key)) : std::nullopt;
}

std::array<Amount, 2> Entries::amounts(std::string_view key) const {
    const Field& pair = field(key);
    require_pair(pair);
    return {amount_in(pair.items[0], declared(key)), amount_in(pair.items[1], declared(key))};
}

std::optional<std::string_view> Entries::text(std::string_view key) const {
    const Field* found = table_.find(key);
    if (!found) return std::nullopt;
    if (found->type != Field::Type::text) fail(*found, i18n("%1 must be text in quotes", {key}));
    return found->text;
}

int Entries::whole_number(std::string_view key) const {
    const double value = number(key);
    if (value != std::round(value))
        fail(field(key), i18n("%1 must be a whole number, not %2", {word_for(key), brief(value, 15)}));
    return static_cast<int>(value);
}

void Entries::require_pair(const Field& pair) const {
    if (pair.type != Field::Type::list || pair.items.size() != 2)
        fail(pair, i18n("%1 needs two numbers in brackets, as in [0.5, 2]. Write decimals with a point", {pair.key}));
}

Vector2 Entries::point_in(const Field& pair, Range limits) const {
    require_pair(pair);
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
