#include "scenes/mechanisms/parts/tool.hpp"

#include "scenes/kit/kit.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::mechanism {

bool has_name(const Names& names, std::string_view name) {
    return std::ranges::any_of(names, [&](const std::string& each) { return same_name(each, name); });
}

double Scale::round_length(double length, double share) const {
    return std::max(to_nearest(length, share * step()), share * step());
}

double Scale::round_angle(double degrees) const {
    const double round = to_nearest(degrees, round_degrees);
    return snaps && std::abs(round - degrees) < 4 ? round : to_nearest(degrees, 1);
}

Vector2 Scale::arrow_value(const Vector2& arrow, double per_body) const {
    if (arrow.norm() < reach()) return Vector2::Zero();
    const double least = per_body / 10;
    const Vector2 value = arrow * per_body / body;
    const double degrees = round_angle(degrees_of(arrow));
    if (std::remainder(degrees, round_degrees) == 0) return to_nearest(value.norm(), least) * direction_of(degrees);
    return {to_nearest(value.x(), least), to_nearest(value.y(), least)};
}

bool Scale::is_polar(const Vector2& from, const Vector2& to) const {
    const bool has_round_end = is_multiple(to.x(), grid / 10) && is_multiple(to.y(), grid / 10);
    return !has_round_end && is_multiple(degrees_of(to - from), 1) && is_multiple((to - from).norm(), grid / 10);
}

Polyline Clicks::distinct_places() const {
    Polyline distinct(places.begin(), places.end());
    const auto are_near = [&](const Vector2& one, const Vector2& other) {
        return (one - other).norm() < scale.reach() / 2;
    };
    distinct.erase(std::unique(distinct.begin(), distinct.end(), are_near), distinct.end());
    return distinct;
}

void Clicks::object_to_missing_body() { objection = i18n("There is no body here. Click on one."); }

Field end_field(const Assembly& assembly, const End& end) {
    const Body* body = assembly.find_body(end.body);
    if (!body) return point_field(end.place);
    const Solid& solid = assembly.solids[body->solid];
    const auto is_here = [&](const Vector2& other) { return (other - end.place).norm() < 1e-9; };
    if (!body->turns || is_here(body->start)) return text_field(solid.name);
    for (const auto& [landmark, at] : body->landmarks) {
        if (is_here(at)) return text_field(solid.name + "." + std::string(landmark));
    }
    if (!solid.is_rod()) return table_field({{"body", text_field(solid.name)}, {"at", point_field(end.place)}});
    return table_field(
        {{"body", text_field(solid.name)}, {"along", number_field((end.place - body->landmarks[0].second).norm())}});
}

Field names_field(const Names& names) {
    std::vector<Field> items(names.size());
    std::ranges::transform(names, items.begin(), text_field);
    return list_field(std::move(items));
}

std::string size_and_angle(const Vector2& vector, std::string_view unit) {
    return with_unit(brief(vector.norm(), 4), unit) + "  " + with_unit(brief(tidy(degrees_of(vector)), 3), "°");
}

double degrees_of(const Vector2& direction) { return kit::degrees(std::atan2(direction.y() + 0.0, direction.x())); }

Vector2 direction_of(double degrees) { return {kit::cos_degrees(degrees), kit::sin_degrees(degrees)}; }

}  // namespace spinlab::mechanism
