#include "app/workbench/row_input.hpp"

#include "app/lessons/lesson_mechanism.hpp"
#include "app/workbench/faces.hpp"
#include "app/workbench/following.hpp"
#include "app/workbench/swing.hpp"
#include "app/workbench/track_shape.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::workbench {
namespace {

/// The design, with the part written so that it has the key at this address.
Design ready_for(const Draft& draft, const Address& address) {
    Design design = draft.design();
    const auto span = address.front() == "parts" ? span_of(draft, *draft.part(address[1])) : std::nullopt;
    if (!span || !has_name({"length", "angle", "heading", "path"}, address[2])) return design;
    Field& part = *entry_of(design.mechanism.parts, address[1]);
    if (is_of(part, Family::track)) {
        write_as_path(part, *span);
        return design;
    }
    replace(part, "to", "length", number_field(span->norm()));
    put(part, "angle", number_field(degrees_of(*span)));
    return design;
}

Field& table_named(Mechanism& mechanism, std::string_view name) {
    if (name == "measures") return mechanism.measures;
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
    if (address.back() == "formula") return remove_at(mechanism, above);
    Field& table = field_at(mechanism, above);
    drop(table, {address.back()});
    if (table.items.empty() && above.size() > 2 && !is_index(above.back())) remove_at(mechanism, above);
}

void store(Mechanism& mechanism, const Address& address, Field value) {
    assign(field_at(mechanism, address), std::move(value));
    if (address.front() != "parts") return;
    const auto key = std::ranges::find_if_not(address.rbegin(), address.rend(), is_index);
    Field& table = field_at(mechanism, std::span(address.begin(), std::prev(key.base())));
    const std::span<const Key> own = kind_of(*mechanism.parts.find(address[1])).keys;
    const Key* outer = find_key(own, address[2]);
    for (const Key& one : outer && outer->meaning == Meaning::motor ? Motor::keys() : own) {
        for (const std::string_view other : one.rivals) {
            if (*key == one.name || *key == other) drop(table, {*key == other ? one.name : other});
        }
    }
}

Field number_or_formula(const Draft& draft, const Row& row, std::string_view text) {
    Field field = text_field(std::string(text));
    if (row.key.may_be_infinite && is_infinite(field)) return {.type = Field::Type::number, .number = never};
    try {
        // A fraction stays as it is typed, and so keeps all its digits.
        if (text.find('/') == std::string_view::npos || !draft.number(&field))
            field = {.type = Field::Type::number, .number = number_for(row.label, text, row.key.unit)};
    } catch (const InputError&) {
        if (row.key.liveness != Liveness::steady && draft.is_live(field)) return field;
    }
    const double value = draft.value_of(field);
    const Range limits = row.key.limits;
    if (value >= limits.low && value <= limits.high) return field;
    throw InputError(
        i18n("%1 must be from %2 to %3, not %4",
             {row.label, brief(limits.low), with_unit(brief(limits.high), row.key.unit), brief(value, 15)}));
}

Field typed_value(const Draft& draft, const Row& row, std::string_view text) {
    if (row.key.type == Key::Type::word) return text_field(std::string(text));
    if (row.takes_numbers()) return number_or_formula(draft, row, text);
    try {
        return parse_field(text);
    } catch (const InputError&) {
        throw InputError(
            i18n("%1 cannot be %2. Write a place as [1, 0.5], and a name in quotes", {row.label, in_quotes(text)}));
    }
}

Range range_for(const Key& key, double value, const Scale& scale) {
    const auto round_up = [](double size) {
        const double power = std::pow(10, std::floor(std::log10(size)));
        return tidy(power * std::ceil(size / power));
    };
    if (key.name == "theta") return {5, std::max(60.0, value)};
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

Design with_typed(const Draft& draft, const Row& row, const Address& address, std::string_view text) {
    Revision revision(draft);
    Design& design = revision.design();
    if (address.front() == "sliders" && row.key.name == "value") design.moved.erase(address[1]);
    text = trimmed(text);
    if (row.apply) {
        row.apply(revision, text);
        return design;
    }
    if (text.empty() && row.convert) return design;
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
    if (row.convert) value = row.convert(value);
    store(design.mechanism, address, std::move(value));
    if (address.front() == "parts" && row.key.name == "reads") let_meter_watch_swing(draft, revision.part(address[1]));
    if (address.front() == "parts" && row.takes_numbers()) let_attachments_follow(revision, {address[1]});
    return design;
}

Design with_slider_for(const Draft& draft, const Row& row, const Address& address, const Scale& scale) {
    Design design = ready_for(draft, address);
    Mechanism& mechanism = design.mechanism;
    const Field& old = field_at(mechanism, address);
    const double value =
        (row.convert ? std::nullopt : draft.number(&old))
            .value_or(row.key.initial.value_or(std::clamp(0.0, row.key.limits.low, row.key.limits.high)));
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
    put(slider, "label", text_field(address[1] + ": " + row.key.label + (axis.empty() ? "" : " " + axis)));
    put(mechanism.sliders, name, std::move(slider));
    store(mechanism, address, row.convert ? row.convert(text_field(name)) : text_field(name));
    keep_faces_on_sides(draft, design);
    return design;
}

}  // namespace spinlab::workbench
