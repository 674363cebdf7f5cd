#include "app/core/workbench/inspection.hpp"

#include "app/core/lessons/lesson_mechanism.hpp"
#include "app/core/workbench/following.hpp"
#include "app/core/workbench/key_labels.hpp"
#include "app/core/workbench/track_shape.hpp"
#include "language/text.hpp"
#include "language/typed_text.hpp"
#include "mechanisms/description/sliders.hpp"
#include "mechanisms/motion/history.hpp"
#include "mechanisms/parts/kind.hpp"

namespace spinlab::workbench {
using namespace mechanism;

namespace {

using KeyPair = std::pair<std::string_view, std::string_view>;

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
/// Either key of a pair takes the other's place.
constexpr auto rival_keys = std::to_array<KeyPair>({{"inertia", "beta"},
                                                    {"speed", "velocity"},
                                                    {"rolling", "spin"},
                                                    {"event", "when"},
                                                    {"event", "reaches"},
                                                    {"when", "part"},
                                                    {"by", "speed"},
                                                    {"by", "acceleration"}});
constexpr auto main_keys =
    std::to_array<std::string_view>({"mass", "speed", "spin", "mu", "restitution", "friction", "stiffness", "damping",
                                     "torque", "sticks", "rolling", "ends", "beta"});

/// It is no key of the file, but another way to give a place `along` a rod.
constexpr Key height_key{"height", "m", "", {}, any_place};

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

/// From the start of a rod or a straight track to its end, if it is given by that.
std::optional<Vector2> span_of(const Draft& draft, const Field& part) {
    const auto from = draft.point(part.find("from"));
    const auto to = draft.point(part.find("to"));
    return from && to ? std::optional<Vector2>(*to - *from) : std::nullopt;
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

/// The design, with the part written so that it has the key at this address.
Design ready_for(const Draft& draft, const Address& address) {
    Design design = draft.design();
    const auto span = address.front() == "parts" ? span_of(draft, *draft.part(address[1])) : std::nullopt;
    if (!span || !has_name({"length", "angle", "heading", "path"}, address[2])) return design;
    Field& part = *entry_of(design.mechanism.parts, address[1]);
    if (kind_name(part) == "track") {
        write_as_path(part, *span);
        return design;
    }
    replace(part, "to", "length", number_field(span->norm()));
    put(part, "angle", number_field(degrees_of(*span)));
    return design;
}

Field& table_named(Mechanism& mechanism, std::string_view name) {
    return name == "parts" ? mechanism.parts : name == "sliders" ? mechanism.sliders : mechanism.values;
}

bool is_index(const std::string& step) { return step.find_first_not_of("0123456789") == std::string::npos; }

/// What is missing on the way is made.
Field& field_at(Mechanism& mechanism, std::span<const std::string> address) {
    Field* field = &table_named(mechanism, address.front());
    for (std::size_t depth = 1; const std::string& step : address.subspan(1)) {
        if (depth++ > 1 && is_index(step)) {
            if (field->type != Field::Type::list) assign(*field, point_field({0, 0}));
            field = &field->items.at(std::stoul(step));
            continue;
        }
        // A slider may be a bare number.
        if (field->type != Field::Type::table) assign(*field, table_field({{"value", *field}}));
        if (!field->find(step)) put(*field, step, {});
        field = entry_of(*field, step);
    }
    return *field;
}

/// A table that is left empty goes too.
void remove_at(Mechanism& mechanism, std::span<const std::string> address) {
    const auto above = address.first(address.size() - 1);
    if (above.size() > 1 && is_index(address.back())) return remove_at(mechanism, above);
    Field& table = field_at(mechanism, above);
    drop(table, {address.back()});
    if (table.items.empty() && above.size() > 2 && !is_index(above.back())) remove_at(mechanism, above);
}

void store(Mechanism& mechanism, const Address& address, Field value) {
    assign(field_at(mechanism, address), std::move(value));
    if (address.front() != "parts") return;
    const auto key = std::ranges::find_if_not(address.rbegin(), address.rend(), is_index);
    Field& table = field_at(mechanism, std::span(address.begin(), std::prev(key.base())));
    for (const auto& [one, other] : rival_keys) {
        if (*key == one || *key == other) drop(table, {*key == one ? other : one});
    }
}

Field number_or_formula(const Draft& draft, const Row& row, std::string_view text) {
    Field field = text_field(std::string(text));
    try {
        // A fraction stays as it is typed, and so keeps all its digits.
        if (text.find('/') == std::string_view::npos || !draft.number(&field))
            field = {.type = Field::Type::number, .number = number_for(row.label, text, row.key.unit)};
    } catch (const InputError&) {
        std::ignore = draft.value_of(field);
    }
    const double value = draft.value_of(field);
    const Range limits = row.key.limits;
    if (value >= limits.low && value <= limits.high) return field;
    throw InputError(
        i18n("%1 must be from %2 to %3, not %4",
             {row.label, brief(limits.low), with_unit(brief(limits.high), row.key.unit), brief(value, 15)}));
}

Field along_at_height(const Draft& draft, const Field& end, double height) {
    const auto& ends = draft.body(text_at(end, "body"))->landmarks;
    const Vector2 span = ends[1].second - ends[0].second;
    if (std::abs(span.y()) < 1e-9) throw InputError(i18n("the rod is level, so a height does not tell a place on it"));
    return number_field((height - ends[0].second.y()) / span.y() * span.norm());
}

Field typed_value(const Draft& draft, const Row& row, std::string_view text) {
    if (row.key.type == Key::Type::word) return text_field(std::string(text));
    return row.takes_numbers() ? number_or_formula(draft, row, text) : parse_field(text);
}

Range range_for(const Key& key, double value, const Scale& scale) {
    const auto round_up = [](double size) {
        const double power = std::pow(10, std::floor(std::log10(size)));
        return tidy(power * std::ceil(size / power));
    };
    if (key.name == "beta") return {1, std::max(4.0, value)};
    if (key.unit == "°")
        return value == 0 || std::abs(value) > 90 ? Range{-180, 180} : value > 0 ? Range{0, 90} : Range{-90, 0};
    const bool is_place = key.unit == "m" && key.limits.low < 0;
    if (is_place)
        return {to_nearest(value - 5 * scale.body, scale.body), to_nearest(value + 5 * scale.body, scale.body)};
    const double high = std::min(round_up(value != 0            ? 3 * std::abs(value)
                                          : key.unit.empty()    ? 1
                                          : key.unit == "rad/s" ? 20
                                                                : 5),
                                 key.limits.high);
    return {key.limits.low < 0   ? -high
            : key.limits.low > 0 ? std::max(key.limits.low, std::min(high / 20, value))
                                 : 0,
            high};
}

}  // namespace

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

Design with_typed(const Draft& draft, const Row& row, const Address& address, std::string_view text) {
    Revision revision(draft);
    Design& design = revision.design();
    if (address.front() == "sliders" && row.key.name == "value") design.moved.erase(address[1]);
    text = trimmed(text);
    const bool is_initial = row.key.type == Key::Type::flag && text == row.fields.front().placeholder;
    if (text.empty() && std::ranges::all_of(row.fields, &std::string::empty, &Slot::text)) return design;
    if (text.empty() || is_initial) {
        remove_at(design.mechanism, address);
        return design;
    }
    if (address.front() == "parts") design = ready_for(draft, address);
    // The other end of a range that is not given is where the slider has it.
    if (const Setting* slider = row.key.name == "range" ? draft.settings().topic().find_setting(address[1]) : nullptr;
        slider && row.fields.front().text.empty())
        assign(field_at(design.mechanism, std::span(address).first(3)),
               point_field({slider->slider.low, slider->slider.high}));
    Field value = typed_value(draft, row, text);
    if (row.key.name == height_key.name)
        value = along_at_height(draft, field_at(design.mechanism, std::span(address).first(address.size() - 1)),
                                draft.value_of(value));
    store(design.mechanism, address, std::move(value));
    if (address.front() == "parts" && row.takes_numbers()) let_attachments_follow(revision, {address[1]});
    return design;
}

Design with_slider_for(const Draft& draft, const Row& row, const Address& address, const Scale& scale) {
    Design design = ready_for(draft, address);
    Mechanism& mechanism = design.mechanism;
    const Field& old = field_at(mechanism, address);
    const double value =
        draft.number(&old).value_or(row.key.initial.value_or(std::clamp(0.0, row.key.limits.low, row.key.limits.high)));
    const bool is_coordinate = row.key.type == Key::Type::point;
    const std::string axis = !is_coordinate ? "" : address.back() == "0" ? "x" : "y";
    const std::string stem = std::string(row.key.name) + (axis.empty() ? "" : "_" + axis);
    Field taken = mechanism.sliders;
    taken.items.insert(taken.items.end(), mechanism.values.items.begin(), mechanism.values.items.end());
    const bool starts_with_digit = address[1].front() >= '0' && address[1].front() <= '9';
    const std::string name = free_name(taken, (taken.find(stem) || is_coordinate) && !starts_with_digit
                                                  ? address[1].substr(0, 18) + "_" + stem
                                                  : stem);
    const Range range = range_for(row.key, value, scale);
    Field slider = table_field({{"value", number_field(value)}});
    if (!row.key.unit.empty()) put(slider, "unit", text_field(std::string(row.key.unit)));
    put(slider, "range", point_field({range.low, range.high}));
    put(slider, "label", text_field(address[1] + ": " + label_of_key(row.key.name) + (axis.empty() ? "" : " " + axis)));
    put(mechanism.sliders, name, std::move(slider));
    store(mechanism, address, text_field(name));
    return design;
}

}  // namespace spinlab::workbench
