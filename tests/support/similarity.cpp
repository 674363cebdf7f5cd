#include "tests/support/similarity.hpp"

#include <cmath>
#include <map>

#include "scenes/kit/kit.hpp"
#include "tests/support/fields.hpp"

namespace spinlab::test {
namespace fields {
namespace {

Vector2 unit_towards(double degrees) { return {kit::cos_degrees(degrees), kit::sin_degrees(degrees)}; }

void negate_within(Field& part, std::initializer_list<std::string_view> keys) {
    visit_within(part, [&](std::string_view key, Field& field) {
        if (is_one_of(key, keys)) field.number = -number_in(field);
    });
}

struct TrackEnd {
    Vector2 at;
    double heading = 0;
    double length = 0;
};

TrackEnd end_of_path(const Field& track) {
    TrackEnd end{pair_in(*track.find("from")), number_or(track, "heading", 0)};
    for (const Field& piece : track.find("path")->items) {
        const double line = number_or(piece, "line", 0);
        const double arc = number_or(piece, "arc", 0);
        const double radius = std::copysign(number_or(piece, "radius", 0), arc);
        end.at += line * unit_towards(end.heading) +
                  radius * (unit_towards(end.heading + 90) - unit_towards(end.heading + arc + 90));
        end.heading += arc + number_or(piece, "turn", 0);
        end.length += line + radius * kit::radians(arc) + number_or(piece, "loop", 0) * kit::radians(360);
    }
    return end;
}

double length_of_track(const Field& track) {
    if (track.find("through")) throw std::invalid_argument("a body on a smooth curve cannot be mirrored");
    if (track.find("path")) return end_of_path(track).length;
    return (pair_in(*track.find("to")) - pair_in(*track.find("from"))).norm();
}

/// A mirror puts the free side on the right, so the track is stated from its other end. That also keeps the sense of
/// its bends.
void reverse_track(Field& track) {
    negate_within(track, {"speed", "acceleration", "by"});
    if (Field* through = entry_of(track, "through")) {
        std::ranges::reverse(through->items);
    } else if (track.find("path")) {
        const TrackEnd end = end_of_path(track);
        put(track, "from", field_of(end.at));
        put(track, "heading", field_of(end.heading + 180));
        std::ranges::reverse(entry_of(track, "path")->items);
    } else {
        std::swap(entry_of(track, "from")->items, entry_of(track, "to")->items);
    }
}

void swap_left_and_right(std::string_view key, Field& field) {
    if (field.type != Field::Type::text) return;
    if (key == "turn") field.text = field.text == "clockwise" ? "counter-clockwise" : "clockwise";
    if (!is_reference(key, field)) return;
    const std::string body = field.text.substr(0, field.text.find('.'));
    if (field.text.ends_with(".left"))
        field.text = body + ".right";
    else if (field.text.ends_with(".right"))
        field.text = body + ".left";
}

/// All that a mirror changes, other than places and directions.
void change_hand(Field& part, const Field& stated_parts) {
    visit_within(part, swap_left_and_right);
    negate_within(part, {"spin", "twist", "torque"});
    if (kind_of(part) == "pin") negate_within(part, {"speed", "acceleration", "by"});
    if (kind_of(part) == "track") reverse_track(part);
    if (Field* corners = entry_of(part, "corners")) std::ranges::reverse(corners->items);
    if (const Field* on = part.find("on")) {
        const double length = length_of_track(*stated_parts.find(on->text));
        put(part, "along", field_of(length - number_or(part, "along", 0)));
        negate_within(part, {"speed"});
    }
}

void map_heading(Field& part, const Similarity& similarity) {
    if (!similarity.mirrors && similarity.degrees == 0) return;
    const std::string kind = kind_of(part);
    const bool has_heading = kind == "guide" || (kind == "track" && part.find("path"));
    const bool has_angle = (kind == "block" && !part.find("on")) || (kind == "rod" && part.find("length"));
    if (!has_heading && !has_angle) return;
    const std::string_view key = has_heading ? "heading" : "angle";
    const double stated = number_or(part, key, 0);
    // A block keeps its top up, and swaps its left and right instead.
    const double mirrored = (kind == "block" ? 0 : 180) - stated;
    put(part, key, field_of((similarity.mirrors ? mirrored : stated) + similarity.degrees));
}

/// The power of the scale that a number goes with.
double power_of_scale(std::string_view kind, std::string_view key) {
    using Powers = std::map<std::string_view, double>;
    static const Powers of_pins{{"speed", -0.5}, {"acceleration", -1}, {"by", 0},
                                {"friction", 1}, {"stiffness", 1},     {"damping", 1.5}};
    static const Powers of_all{{"radius", 1},     {"size", 1},      {"length", 1},     {"along", 1},   {"slack", 1},
                               {"line", 1},       {"loop", 1},      {"by", 1},         {"torque", 1},  {"inertia", 2},
                               {"start", 0.5},    {"until", 0.5},   {"velocity", 0.5}, {"speed", 0.5}, {"spin", -0.5},
                               {"stiffness", -1}, {"damping", -0.5}};
    if (kind == "pin" && of_pins.contains(key)) return of_pins.at(key);
    return of_all.contains(key) ? of_all.at(key) : 0;
}

void map_numbers(Field& part, const Similarity& similarity) {
    const std::string kind = kind_of(part);
    visit_within(part, [&](std::string_view key, Field& field) {
        if (is_place(key, field))
            field.items = field_of(similarity.place(pair_in(field))).items;
        else if (is_one_of(key, {"velocity", "force"}) && field.type == Field::Type::list)
            field.items = field_of(similarity.direction(pair_in(field))).items;
        else if (field.type == Field::Type::number)
            field.number *= std::pow(similarity.scale, power_of_scale(kind, key));
    });
}

}  // namespace
}  // namespace fields

Vector2 Similarity::direction(const Vector2& stated) const {
    return (mirrors ? -stated.x() : stated.x()) * fields::unit_towards(degrees) +
           stated.y() * fields::unit_towards(degrees + 90);
}

double Similarity::time(double stated) const { return stated * std::sqrt(scale); }

Mechanism Similarity::image_of(Mechanism mechanism) const {
    const Field stated_parts = mechanism.parts;
    for (Field& part : mechanism.parts.items) {
        if (mirrors) fields::change_hand(part, stated_parts);
        fields::map_heading(part, *this);
        fields::map_numbers(part, *this);
    }
    mechanism.duration = time(mechanism.duration.value());
    return mechanism;
}

}  // namespace spinlab::test
