#include "app/workbench/rows.hpp"

#include "app/lessons/lesson_mechanism.hpp"
#include "app/workbench/silhouettes.hpp"
#include "scenes/language/text.hpp"
#include "scenes/mechanisms/description/sliders.hpp"
#include "scenes/mechanisms/motion/history.hpp"

namespace spinlab::workbench {
namespace {

struct MaterialNumber {
    std::string_view key;
    double (*of_pair)(const Surface& surface);
};
constexpr auto material_numbers = std::to_array<MaterialNumber>(
    {{"mu", [](const Surface& surface) { return surface.mu; }},
     {"mu_s", [](const Surface& surface) { return surface.mu_s.value_or(surface.mu); }},
     {"restitution", [](const Surface& surface) { return surface.restitution; }},
     {"rolling_resistance", [](const Surface& surface) { return surface.rolling_resistance; }}});

Address below(Address address, std::string step) {
    address.push_back(std::move(step));
    return address;
}

std::string typed_text(const Field* field, Key::Type type) {
    if (!field) return {};
    if (type == Key::Type::structure) return field_text(*field);
    return field->type == Field::Type::text     ? field->text
           : field->type == Field::Type::number ? brief(field->number, 13)
                                                : field_text(*field);
}

Row row_for(std::string label, const Key& key, const Address& address, const Field* field) {
    Row row{std::move(label), key, {}, {}, field != nullptr};
    if (key.type != Key::Type::point) {
        const std::string initial = !key.initial                  ? ""
                                    : key.type == Key::Type::flag ? field_text(flag_field(*key.initial != 0))
                                                                  : brief(*key.initial);
        row.fields = {{address, typed_text(field, key.type), initial}};
        return row;
    }
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const Field* own = field && field->items.size() == 2 ? &field->items[axis] : nullptr;
        row.fields.push_back({below(address, std::to_string(axis)), typed_text(own, key.type), axis == 0 ? "x" : "y"});
    }
    return row;
}

std::vector<Word> choices_for(const Draft& draft, const Field& part, const Key& key) {
    std::vector<Word> choices;
    for (const EventKind& event :
         key.meaning == Meaning::event ? draft.settings().scene().events : std::span<const EventKind>()) {
        if (std::ranges::count(contact_events, event.word.name) > 0) choices.push_back(event.word);
    }
    for (const Column& column : key.meaning == Meaning::column ? draft.assembly().columns : std::span<const Column>()) {
        if (column.words.empty()) choices.push_back({column.name, column.label});
    }
    for (const Solid& solid : draft.assembly().solids) {
        if (solid.name != part.key && key.name == (solid.is_track() ? "on" : "fixed_to"))
            choices.push_back({solid.name, solid.name});
    }
    return choices;
}

/// A number of a material that is left out is not 0. A contact then has what its members give, and a body or a track
/// has no say. A slider for it starts where it changes least.
void show_material_default(const Draft& draft, const Field& part, Row& row) {
    const std::span numbers(material_numbers);
    const auto number = std::ranges::find(numbers, row.key.name, &MaterialNumber::key);
    if (number == numbers.end()) return;
    const Assembly& assembly = draft.assembly();
    for (const auto& [pair, contact] : assembly.contacts) {
        if (contact.name != part.key) continue;
        row.key.initial = number->of_pair(contact.surface);
        row.fields.front().placeholder = brief(*row.key.initial);
    }
    const Solid* own = draft.solid(part.key);
    if (!own) return;
    row.fields.front().placeholder = i18n("not given");
    // The lesser number counts, so the largest leaves every other part its say.
    double largest = row.key.name == "mu_s" ? own->material.mu.value_or(0) : 0;
    for (const Solid& other : assembly.solids) {
        if (&other == own || (own->is_track() && other.is_track())) continue;
        largest = std::max(largest, number->of_pair(surface_between(other.material, {})));
    }
    row.key.initial = row.key.name == "mu" ? std::min(largest, own->material.mu_s.value_or(largest)) : largest;
}

/// Those of an item of a list: a point, a track's piece, or an end or a pulley of a rope.
void add_rows_of_item(const Draft& draft, const Field& item, const std::string& place, const Address& address,
                      std::vector<Row>& rows) {
    if (item.type == Field::Type::list) {
        const Key key = point_key("at", i18n("place"), "m", {}, {}, any_place);
        return rows.push_back(row_for(place + " " + key.label, key, address, &item));
    }
    const bool is_end = item.find("over") || item.find("pull") || item.find("body");
    const std::span<const Key> keys = is_end ? keys_of_end(item) : piece_keys();
    for (const Key& key : keys) {
        const bool is_offered = item.find(key.name) || (item.find("over") && key.name == "radius");
        if (!is_offered || key.meaning == Meaning::part) continue;
        const std::string owner = item.find("over") ? text_at(item, "over") + ":" : place;
        Row& row = rows.emplace_back(
            row_for(owner + " " + key.label, key, below(address, std::string(key.name)), item.find(key.name)));
        if (key.type == Key::Type::word)
            row.choices = {{"clockwise", i18n("clockwise")}, {"counter-clockwise", i18n("counter-clockwise")}};
        row.is_main = true;
    }
    if (const auto end = item.find("along") ? draft.end(&item) : std::nullopt)
        rows.push_back({place + " " + i18n("height y"),
                        {.name = height_key, .unit = "m", .limits = any_place},
                        {{below(address, "along"), "", brief(tidy(end->place.y()))}},
                        {},
                        true});
}

void add_rows_within(const Draft& draft, const Key& key, const Address& address, const Field* field,
                     std::vector<Row>& rows) {
    constexpr std::size_t most_items = 24;
    if (key.meaning == Meaning::motor && (!field || field->type == Field::Type::table)) {
        for (const Key& own : Motor::keys()) {
            rows.push_back(row_for(key.label + ": " + own.label, own, below(address, std::string(own.name)),
                                   field ? field->find(own.name) : nullptr));
            rows.back().key.unit = {};
        }
    }
    if (!field || key.meaning == Meaning::motor) return;
    if (key.meaning == Meaning::end) return add_rows_of_item(draft, *field, "", address, rows);
    for (std::size_t i = 0; i < std::min(field->items.size(), most_items) && field->type == Field::Type::list; ++i)
        add_rows_of_item(draft, field->items[i], std::to_string(i + 1) + ".", below(address, std::to_string(i)), rows);
}

/// Textbooks give a length and an angle, so these are offered whichever way the part is written.
void add_polar_rows(const Field& part, const Vector2& span, std::vector<Row>& rows) {
    const bool is_track = is_of(part, Family::track);
    const Address own{"parts", part.key};
    const auto add = [&](const Key& key, const Address& address, double value) {
        rows.push_back({key.label, key, {{address, "", brief(tidy(value))}}, {}, true});
    };
    add(number_key("length", i18n("length"), "m", {}, {}, any_length),
        is_track ? Address{"parts", part.key, "path", "0", "line"} : below(own, "length"), span.norm());
    const std::string_view angle = is_track ? "heading" : "angle";
    add(number_key(angle, find_key(kind_of(part).keys, angle)->label, "°", {}, {}, any_place),
        below(own, std::string(angle)), degrees_of(span));
}

}  // namespace

std::optional<Vector2> span_of(const Draft& draft, const Field& part) {
    const auto from = draft.point(part.find("from"));
    const auto to = draft.point(part.find("to"));
    return from && to ? std::optional<Vector2>(*to - *from) : std::nullopt;
}

bool Row::takes_numbers() const { return key.type == Key::Type::number || key.type == Key::Type::point; }

bool Row::can_slide() const {
    return takes_numbers() && fields.front().address.front() == "parts" && key.name != height_key &&
           key.meaning != Meaning::count;
}

std::vector<Row> rows_of_part(const Draft& draft, const Field& part) {
    std::vector<Row> rows;
    for (const Key& key : kind_of(part).keys) {
        const auto is_given = [&](std::string_view other) { return part.find(other) != nullptr; };
        const Field* field = part.find(key.name);
        if (key.name == "kind" || (!field && std::ranges::any_of(key.hiding_keys, is_given))) continue;
        const Address address{"parts", part.key, std::string(key.name)};
        const std::size_t before = rows.size();
        if (key.type == Key::Type::structure) add_rows_within(draft, key, address, field, rows);
        Row row = row_for(key.label, key, address, field);
        row.choices = choices_for(draft, part, key);
        show_material_default(draft, part, row);
        row.is_main = (row.is_main || key.is_prominent) && rows.size() == before;
        rows.push_back(std::move(row));
        if (const auto span = key.name == "to" ? span_of(draft, part) : std::nullopt) add_polar_rows(part, *span, rows);
    }
    return rows;
}

std::vector<Row> rows_of_slider(const Field& slider) {
    std::vector<Row> rows;
    for (const Key& key : slider_keys()) {
        const Field* field = slider.type == Field::Type::table ? slider.find(key.name)
                             : key.name == "value"             ? &slider
                                                               : nullptr;
        rows.push_back(row_for(key.label, key, {"sliders", slider.key, std::string(key.name)}, field));
        rows.back().is_main = key.name == "value" || key.name == "range";
        for (Slot& slot : rows.back().fields) slot.placeholder.clear();
    }
    return rows;
}

std::vector<Row> rows_of_values(const Draft& draft) {
    std::vector<Row> rows;
    for (const Field& value : draft.design().mechanism.values.items)
        rows.push_back(row_for(value.key, {}, {"values", value.key}, &value));
    return rows;
}

}  // namespace spinlab::workbench
