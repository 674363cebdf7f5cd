#include "app/core/workbench/rows.hpp"

#include "app/core/lessons/lesson_mechanism.hpp"
#include "app/core/workbench/figures.hpp"
#include "app/core/workbench/key_labels.hpp"
#include "language/text.hpp"
#include "mechanisms/description/sliders.hpp"
#include "mechanisms/motion/history.hpp"
#include "mechanisms/parts/kind.hpp"

namespace spinlab::workbench {
using namespace mechanism;

namespace {

/// While the first key is given, the second is not offered, since the picture is the place to change that.
constexpr auto hiding_keys = std::to_array<KeyPair>({{"on", "at"},
                                                     {"on", "angle"},
                                                     {"at", "along"},
                                                     {"at", "speed"},
                                                     {"at", "rolling"},
                                                     {"at", "on"},
                                                     {"to", "length"},
                                                     {"to", "angle"},
                                                     {"to", "heading"},
                                                     {"to", "path"},
                                                     {"to", "through"},
                                                     {"length", "to"},
                                                     {"path", "to"},
                                                     {"path", "through"},
                                                     {"through", "from"},
                                                     {"through", "to"},
                                                     {"through", "heading"},
                                                     {"through", "path"}});
constexpr auto main_keys =
    std::to_array<std::string_view>({"mass", "speed", "spin", "mu", "restitution", "friction", "stiffness", "damping",
                                     "torque", "sticks", "rolling", "ends", "beta"});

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

std::string label_in(const Field& part, const Key& key) {
    if (key.type == Key::Type::flag && key.name == "ends") return i18n("ends the run");
    return key.name == "length" && kind_name(part) == "spring" ? i18n("natural length") : label_of_key(key.name);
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

std::vector<Word> choices_for(const Draft& draft, const Field& part, std::string_view key) {
    std::vector<Word> choices;
    for (const EventKind& event : key == "event" ? draft.settings().scene().events : std::span<const EventKind>()) {
        if (std::ranges::count(contact_events, event.word.name) > 0) choices.push_back(event.word);
    }
    for (const Column& column : key == "when" ? draft.assembly().columns : std::span<const Column>()) {
        if (column.words.empty()) choices.push_back({column.name, column.label});
    }
    for (const Solid& solid : draft.assembly().solids) {
        if (solid.name != part.key && key == (solid.is_track() ? "on" : "fixed_to"))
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
    if (item.type == Field::Type::list)
        return rows.push_back(row_for(place + " " + label_of_key("at"),
                                      Key{"at", "m", "", {}, any_place, Key::Type::point}, address, &item));
    const std::span<const Key> keys = item.find("over")   ? pulley_keys()
                                      : item.find("pull") ? hand_keys()
                                      : item.find("body") ? end_keys()
                                                          : piece_keys();
    for (const Key& key : keys) {
        const bool is_offered = item.find(key.name) || (item.find("over") && key.name == "radius");
        if (!is_offered || key.name == "over" || key.name == "body") continue;
        const std::string owner = item.find("over") ? text_at(item, "over") + ":" : place;
        Row& row = rows.emplace_back(row_for(owner + " " + label_of_key(key.name), key,
                                             below(address, std::string(key.name)), item.find(key.name)));
        if (key.type == Key::Type::word)
            row.choices = {{"clockwise", i18n("clockwise")}, {"counter-clockwise", i18n("counter-clockwise")}};
        row.is_main = true;
    }
    if (const auto end = item.find("along") ? draft.end(&item) : std::nullopt)
        rows.push_back({place + " " + i18n("height y"),
                        height_key,
                        {{below(address, "along"), "", brief(tidy(end->place.y()))}},
                        {},
                        true});
}

void add_rows_within(const Draft& draft, const Key& key, const Address& address, const Field* field,
                     std::vector<Row>& rows) {
    constexpr std::size_t most_items = 24;
    if (key.name == "motor" && (!field || field->type == Field::Type::table)) {
        for (const Key& own : Motor::keys()) {
            rows.push_back(row_for(label_of_key("motor") + ": " + label_of_key(own.name), own,
                                   below(address, std::string(own.name)), field ? field->find(own.name) : nullptr));
            rows.back().key.unit = {};
        }
    }
    if (!field || key.name == "motor") return;
    if (key.name == "at") return add_rows_of_item(draft, *field, "", address, rows);
    for (std::size_t i = 0; i < std::min(field->items.size(), most_items) && field->type == Field::Type::list; ++i)
        add_rows_of_item(draft, field->items[i], std::to_string(i + 1) + ".", below(address, std::to_string(i)), rows);
}

/// Textbooks give a length and an angle, so these are offered whichever way the part is written.
void add_polar_rows(const Field& part, const Vector2& span, std::vector<Row>& rows) {
    const bool is_rod = kind_name(part) == "rod";
    const Address own{"parts", part.key};
    const auto add = [&](const Key& key, const Address& address, double value) {
        rows.push_back({label_of_key(key.name), key, {{address, "", brief(tidy(value))}}, {}, true});
    };
    add({"length", "m", "", {}, any_length},
        is_rod ? below(own, "length") : Address{"parts", part.key, "path", "0", "line"}, span.norm());
    add({is_rod ? "angle" : "heading", "°", "", {}, any_place}, below(own, is_rod ? "angle" : "heading"),
        degrees_of(span));
}

}  // namespace

std::optional<Vector2> span_of(const Draft& draft, const Field& part) {
    const auto from = draft.point(part.find("from"));
    const auto to = draft.point(part.find("to"));
    return from && to ? std::optional<Vector2>(*to - *from) : std::nullopt;
}

bool Row::takes_numbers() const { return key.type == Key::Type::number || key.type == Key::Type::point; }

bool Row::can_slide() const {
    return takes_numbers() && fields.front().address.front() == "parts" && key.name != height_key.name &&
           key.name != "lane" && key.name != "count";
}

std::vector<Row> rows_of_part(const Draft& draft, const Field& part) {
    std::vector<Row> rows;
    for (const Key& key : kind_of(part).keys) {
        const auto hides_it = [&](const KeyPair& pair) { return pair.second == key.name && part.find(pair.first); };
        const Field* field = part.find(key.name);
        if (key.name == "kind" || (!field && std::ranges::any_of(hiding_keys, hides_it))) continue;
        const Address address{"parts", part.key, std::string(key.name)};
        const std::size_t before = rows.size();
        if (key.type == Key::Type::structure) add_rows_within(draft, key, address, field, rows);
        Row row = row_for(label_in(part, key), key, address, field);
        row.choices = choices_for(draft, part, key.name);
        show_material_default(draft, part, row);
        row.is_main = (row.is_main || std::ranges::count(main_keys, key.name) > 0) && rows.size() == before;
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
        rows.push_back(row_for(label_of_key(key.name), key, {"sliders", slider.key, std::string(key.name)}, field));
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
