#include "app/workbench/revision.hpp"

#include "app/workbench/faces.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/description/slider_units.hpp"

namespace spinlab::workbench {

std::optional<double> Revision::present(const Field& field) const {
    return (with_moved_slider_ ? *with_moved_slider_ : before_).number(&field);
}

void Revision::set_number(Field& field, double value) {
    const auto old = present(field);
    old ? change_number(field, *old, value) : assign(field, number_field(value));
}

void Revision::set_point(Field& field, const Vector2& place) {
    if (field.type != Field::Type::list || field.items.size() != 2) return assign(field, point_field(place));
    for (const int axis : {0, 1}) set_number(field.items[axis], place[axis]);
}

void Revision::set_measure(Field& field, double value) {
    const std::vector<Setting>& sliders = before_.settings().topic().settings;
    const auto slider =
        std::ranges::find_if(sliders, [&](const Setting& each) { return same_name(each.name, trimmed(field.text)); });
    if (slider == sliders.end()) return set_number(field, value);
    design_.moved[slider->name] = tidy(value / unit_size_of(*slider));
    with_moved_slider_.emplace(design_);
}

void Revision::set_measure(Field& table, std::string_view key, double value) {
    if (Field* field = entry_of(table, key)) return set_measure(*field, value);
    if (value != 0) put(table, key, number_field(value));
}

void Revision::shift_places(Field& field, const Vector2& by) {
    const bool is_point = field.type == Field::Type::list && field.items.size() == 2 && present(field.items[0]) &&
                          present(field.items[1]);
    if (is_point)
        return set_point(field, by + Vector2(present(field.items[0]).value_or(0), present(field.items[1]).value_or(0)));
    for (Field& item : field.items) {
        if (field.type == Field::Type::list || same_name(item.key, "at")) shift_places(item, by);
    }
}

void Revision::shift(std::string_view name, const Vector2& by) {
    Field& own = part(name);
    for (const Key& key : kind_of(own).keys) {
        Field* field = entry_of(own, key.name);
        if (field && (key.meaning == Meaning::place || key.meaning == Meaning::end)) shift_places(*field, by);
        if (key.meaning != Meaning::places && key.meaning != Meaning::ends) continue;
        for (Field& item : items_at(own, key.name)) shift_places(item, by);
    }
    if (is_of(own, Family::gate) && own.find("reaches")) {
        const std::string column = lower_case(text_at(own, "when"));
        const double change = column.ends_with("_x") ? by.x() : column.ends_with("_y") ? by.y() : 0;
        set_number(*entry_of(own, "reaches"), present(*own.find("reaches")).value_or(0) + change);
    }
    if (const Body* body = before_.body(name); body && body->track) {
        const Outline& track = before_.assembly().solids[*body->track].outline;
        const double along = body->along + by.dot(track.place_at(body->along).tangent);
        if (!own.find("along")) put(own, "along", number_field(0));
        set_number(*entry_of(own, "along"), std::clamp(along, 0.0, track.length()));
    }
}

void Revision::rest(std::string_view name, const TrackPlace& foot) {
    Field& own = part(name);
    const std::span<const Field> sides = items_at(own, key_with(own, Meaning::sides));
    const Field* radius = own.find(key_with(own, Meaning::radius));
    const bool has_sides = sides.size() == 2;
    const double height = has_sides ? present(sides[1]).value_or(0) / 2 : radius ? present(*radius).value_or(0) : 0;
    seat(name, std::nullopt, foot.at + height * left_of(foot.tangent));
    if (has_sides) set_measure(part(name), key_with(own, Meaning::angle), degrees_of(foot.tangent));
}

void Revision::seat(std::string_view name, const std::optional<Seat>& seat, const Vector2& middle) {
    if (seat && seat->side && before_.part(seat->base)->find("corners"))
        return this->seat(name, Seat{add_face(*this, seat->base, *seat->side), seat->along}, middle);
    if (seat && seat->side)
        return rest(name, line_of_side(before_, *before_.solid(seat->base), *seat->side).place_at(seat->along));
    Field& own = part(name);
    if (seat) {
        if (!same_name(text_at(own, "on"), seat->base)) replace(own, "at", "on", text_field(seat->base));
        if (!own.find("along")) replace(own, "angle", "along", number_field(0));
        return set_number(*entry_of(own, "along"), seat->along);
    }
    if (!own.find("on"))
        return own.find("at") ? set_point(*entry_of(own, "at"), middle) : put(own, "at", point_field(middle));
    replace(own, "on", "at", point_field(middle));
    const Body* body = before_.body(name);
    if (body && own.find("speed") && body->velocity) replace(own, "speed", "velocity", point_field(*body->velocity));
    drop(own, {"along", "speed", "rolling"});
}

}  // namespace spinlab::workbench
