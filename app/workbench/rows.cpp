#include "app/workbench/rows.hpp"

#include "app/lessons/lesson_mechanism.hpp"
#include "app/workbench/shortcuts.hpp"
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
    {{"mu", [](const Surface& surface) { return surface.mu.steady; }},
     {"mu_s", [](const Surface& surface) { return std::max(surface.mu.steady, surface.mu_s.steady); }},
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
    std::vector<Word> choices = key.words;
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
    double largest = row.key.name == "mu_s" ? own->material.mu.value_or(Amount()).steady : 0;
    for (const Solid& other : assembly.solids) {
        if (&other == own || (own->is_track() && other.is_track())) continue;
        largest = std::max(largest, number->of_pair(surface_between(other.material, {})));
    }
    largest = std::min(largest, row.key.limits.high);
    row.key.initial =
        row.key.name == "mu" ? std::min(largest, own->material.mu_s.value_or(Amount{largest}).steady) : largest;
}

/// A body or a track by its name, or an end by the name of a body or of one of its points.
Row row_for_name(const Draft& draft, std::string label, const Key& key, const Address& address, const Field& name) {
    Row row = row_for(std::move(label), word_key(key.name, key.label, "", key.help), address, &name);
    row.is_required = true;
    for (const Solid& solid : draft.assembly().solids) {
        if (!solid.is_track() || key.name == "between") row.choices.push_back({solid.name, solid.name});
        if (solid.is_track() || key.meaning == Meaning::part || solid.outline.is_round()) continue;
        for (const auto& [landmark, place] : draft.body(solid.name)->landmarks)
            row.choices.push_back({solid.name + "." + std::string(landmark), solid.name + "." + std::string(landmark)});
    }
    return row;
}

Row height_row(const Draft& draft, const Field& item, const End& end, const std::string& place,
               const Address& address) {
    const auto& ends = draft.body(text_at(item, "body"))->landmarks;
    const Vector2 span = ends[1].second - ends[0].second;
    return {.label = place + " " + i18n("height y"),
            .key = {.name = "height", .unit = "m", .limits = any_place, .meaning = Meaning::count},
            .fields = {{below(address, "along"), "", brief(tidy(end.place.y())), "height"}},
            .is_main = true,
            .convert = [&draft, span, foot = ends[0].second.y()](const Field& height) {
                if (std::abs(span.y()) < 1e-9)
                    throw InputError(i18n("the rod is level, so a height does not tell a place on it"));
                return number_field((draft.value_of(height) - foot) / span.y() * span.norm());
            }};
}

/// Those of an item of a list: a name, a point, a track's piece, or an end or a pulley of a rope.
void add_rows_of_item(const Draft& draft, const Key& outer, const Field& item, const std::string& place,
                      const Address& address, std::vector<Row>& rows) {
    if (item.type == Field::Type::text)
        return rows.push_back(
            row_for_name(draft, outer.meaning == Meaning::ends ? place + " " + i18n("body") : outer.label + " " + place,
                         outer, address, item));
    if (item.type == Field::Type::list) {
        const Key key = point_key("at", i18n("place"), "m", {}, {}, any_place);
        return rows.push_back(row_for(place + " " + key.label, key, address, &item));
    }
    const bool is_end = item.find("over") || item.find("pull") || item.find("body");
    for (const Key& key : is_end ? keys_of_end(item) : piece_keys()) {
        if ((!item.find(key.name) && !item.find("over")) || key.meaning == Meaning::part) continue;
        const std::string owner = item.find("over") ? text_at(item, "over") + ":" : place;
        Row& row = rows.emplace_back(
            row_for(owner + " " + key.label, key, below(address, std::string(key.name)), item.find(key.name)));
        row.choices = key.words;
        row.is_required = true;
        row.is_main = row.is_main || key.name == "mu";
        if (key.name == "mu") row.fields.front().placeholder = i18n("never slips");
    }
    if (const auto end = item.find("along") ? draft.end(&item) : std::nullopt)
        rows.push_back(height_row(draft, item, *end, place, address));
}

void add_rows_of_motor(const Field& part, const Address& address, std::vector<Row>& rows) {
    const Field* motor = part.find("motor");
    const bool is_list = motor && motor->type == Field::Type::list;
    if (!is_list) rows.push_back(shortcut_of_motor(part));
    for (std::size_t i = 0; const Field& motion : items_at(part, "motor")) {
        const std::string number = std::to_string(i++);
        for (const std::string& name : keys_of_motion(motion)) {
            Key key = *find_key(Motor::keys(), name);
            // Each has the unit for a guide, and then that for a pin.
            if (const std::size_t middle = key.unit.find(" or "); middle != std::string_view::npos)
                key.unit = is_of(part, Joint::hinge) ? key.unit.substr(middle + 4) : key.unit.substr(0, middle);
            rows.push_back(row_for((is_list ? std::to_string(i) + ". " : "") + key.label, key,
                                   below(is_list ? below(address, number) : address, name), motion.find(name)));
            rows.back().is_main = true;
        }
    }
}

void add_rows_within(const Draft& draft, const Field& part, const Key& key, const Address& address,
                     std::vector<Row>& rows) {
    constexpr std::size_t most_items = 32;
    if (key.meaning == Meaning::motor) return add_rows_of_motor(part, address, rows);
    const Field* field = part.find(key.name);
    if (!field || field->items.size() > most_items) return;
    if (key.meaning == Meaning::end || field->type != Field::Type::list)
        return add_rows_of_item(draft, key, *field, "", address, rows);
    for (std::size_t i = 0; const Field& item : field->items) {
        const bool is_in_room = item.type == Field::Type::list || item.find("pull");
        if (is_of(part, Family::rope) && is_in_room) rows.push_back(shortcut_of_end(draft, part, i));
        add_rows_of_item(draft, key, item, std::to_string(i + 1) + ".", below(address, std::to_string(i)), rows);
        ++i;
    }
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
    return takes_numbers() && fields.front().address.front() == "parts" && key.meaning != Meaning::count;
}

std::vector<Row> rows_of_part(const Draft& draft, const Field& part) {
    std::vector<Row> rows = shortcuts_of_part(draft, part);
    for (const Key& key : kind_of(part).keys) {
        const auto is_given = [&](std::string_view other) { return part.find(other) != nullptr; };
        const Field* field = part.find(key.name);
        if (key.name == "kind" || (!field && std::ranges::any_of(key.hiding_keys, is_given))) continue;
        const Address address{"parts", part.key, std::string(key.name)};
        const std::size_t before = rows.size();
        if (key.type == Key::Type::structure) add_rows_within(draft, part, key, address, rows);
        // Only a list that is missing or too long for rows is typed as in the file.
        if (rows.size() > before) continue;
        Row row = row_for(key.label, key, address, field);
        row.choices = choices_for(draft, part, key);
        show_material_default(draft, part, row);
        row.is_main = row.is_main || key.is_prominent;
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

std::vector<Row> rows_of_mechanism(const Draft& draft) {
    const Key formula{.liveness = Liveness::motion};
    std::vector<Row> rows{shortcut_of_view(draft)};
    for (const Field& value : draft.design().mechanism.values.items)
        rows.push_back(row_for(value.key, formula, {"values", value.key}, &value));
    for (const Field& measure : draft.design().mechanism.measures.items) {
        const bool is_table = measure.type == Field::Type::table;
        const Address address{"measures", measure.key};
        rows.push_back(row_for(measure.key, formula, is_table ? below(address, "formula") : address,
                               is_table ? measure.find("formula") : &measure));
    }
    rows.push_back(shortcut_to_new_measure());
    return rows;
}

}  // namespace spinlab::workbench
