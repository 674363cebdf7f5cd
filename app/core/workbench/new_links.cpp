#include "app/core/workbench/new_links.hpp"

#include "app/core/workbench/handles.hpp"
#include "app/core/workbench/new_solids.hpp"
#include "language/text.hpp"

namespace spinlab::workbench {
namespace {

Placing unchanged(const Clicks& clicks) { return {{clicks.draft.design()}}; }

Placing refused(const Clicks& clicks, std::string objection) {
    Placing placing = unchanged(clicks);
    placing.objection = std::move(objection);
    return placing;
}

Placing without_body(const Clicks& clicks) { return refused(clicks, i18n("There is no body here. Click on one.")); }

Placing completed(Placing placing, std::string_view kind, const Field& keys) {
    Field part = table_field({{"kind", text_field(std::string(kind))}});
    part.items.insert(part.items.end(), keys.items.begin(), keys.items.end());
    add_part(placing, kind, std::move(part));
    placing.is_complete = true;
    return placing;
}

Field names_field(const Names& names) {
    std::vector<Field> items(names.size());
    std::ranges::transform(names, items.begin(), text_field);
    return list_field(std::move(items));
}

/// For each click, the first part there that will do and that no earlier click has taken. It ends at a click with none.
Names picked(const Clicks& clicks, const std::function<bool(const mechanism::Solid&)>& will_do) {
    Names names;
    for (const Vector2& place : clicks.places) {
        const Names here = parts_at(clicks.draft, place, clicks.scale);
        const auto found = std::ranges::find_if(here, [&](const std::string& name) {
            return clicks.draft.solid(name) && will_do(*clicks.draft.solid(name)) && !has_name(names, name);
        });
        if (found == here.end()) break;
        names.push_back(*found);
    }
    return names;
}

Placing between_two(const Clicks& clicks) {
    Placing placing = unchanged(clicks);
    placing.line.assign(clicks.places.begin(), clicks.places.end());
    return placing;
}

/// A rope goes round a disc that has an axle, or whose rim is clicked. It is tied to any other.
std::optional<End> pulley_at(const Clicks& clicks, const Vector2& place) {
    for (const mechanism::Solid& solid : clicks.draft.assembly().solids) {
        if (solid.is_track() || !solid.is_disc()) continue;
        const Vector2 middle = middle_of(*clicks.draft.body(solid.name));
        const double inside = radius_of(solid) - (place - middle).norm();
        const auto hinge = clicks.draft.hinge_of(solid.name);
        const bool has_axle = hinge && (*hinge - middle).norm() < 1e-9;
        if (inside > -clicks.scale.reach() &&
            (has_axle || inside < std::min(clicks.scale.reach(), radius_of(solid) / 3)))
            return End{solid.name, middle, radius_of(solid)};
    }
    return std::nullopt;
}

// Between two others a rope turns the way that its path does. At a drum it takes the side that was clicked, unless only
// the other side lets it hang plumb.
double sense_at(const std::vector<End>& ends, std::span<const Vector2> clicks, std::size_t i) {
    const Vector2& centre = ends[i].place;
    if (i > 0 && i + 1 < ends.size()) return cross(centre - ends[i - 1].place, ends[i + 1].place - centre) > 0 ? 1 : -1;
    const Vector2 to_other = ends[i == 0 ? 1 : i - 1].place - centre;
    const bool is_plumb = std::abs(std::abs(to_other.x()) - ends[i].radius) < 1e-9;
    const Vector2 side = is_plumb ? Vector2(to_other.x(), 0) : Vector2(clicks[i] - centre);
    return (cross(side, to_other) > 0) == (i == 0) ? 1 : -1;
}

double mass_at(const Draft& draft, const End& end) {
    const mechanism::Body* body = draft.body(end.body);
    return body ? body->mass : 0;
}

/// Two clicks on the same place, as of a double click, count as one.
Polyline distinct_places(const Clicks& clicks) {
    Polyline places(clicks.places.begin(), clicks.places.end());
    const auto are_near = [&](const Vector2& one, const Vector2& other) {
        return (one - other).norm() < clicks.scale.reach() / 2;
    };
    places.erase(std::unique(places.begin(), places.end(), are_near), places.end());
    return places;
}

/// They end with the first after the start that is no pulley, or before a pulley that is clicked again.
std::vector<End> ends_at(const Clicks& clicks, const Polyline& places, bool takes_pulleys, Placing& placing) {
    std::vector<End> ends;
    for (const Vector2& place : places) {
        const auto pulley = takes_pulleys ? pulley_at(clicks, place) : std::nullopt;
        const bool repeats = pulley && !ends.empty() && ends.back().body == pulley->body;
        if (repeats) break;
        const SnappedEnd found =
            end_near(clicks.draft, place, clicks.scale, ends.empty() ? std::nullopt : std::optional(ends.back()),
                     ends.empty() ? Names() : Names{ends.back().body});
        placing.guides = pulley ? std::vector<Segment>() : found.guides;
        placing.line.push_back(ends.emplace_back(pulley.value_or(found.end)).place);
        placing.reading = reading_on_rod(clicks.draft, ends.back().place);
        if (ends.size() > 1 && !pulley) break;
    }
    return ends;
}

}  // namespace

Placing place_pin(const Clicks& clicks) {
    const End end = end_near(clicks.draft, clicks.places.back(), clicks.scale).end;
    if (end.body.empty()) return without_body(clicks);
    const mechanism::Solid& solid = *clicks.draft.solid(end.body);
    // Inside a body it goes where it is put, and not to the centre as a rope's end does.
    const bool is_meant = solid.is_point() || (end.place - clicks.places.back()).norm() < 2 * clicks.scale.reach();
    const Vector2 place = is_meant ? end.place : Snapper(clicks.scale)(clicks.places.back()).at;
    Names bodies = bodies_at(clicks.draft, place, {.pixel = 1e-9});
    // What is fixed to another body counts as that one.
    std::erase_if(bodies, [&](const std::string& name) {
        return has_name(bodies_at(clicks.draft, place, {.pixel = 1e-9}), text_at(*clicks.draft.part(name), "fixed_to"));
    });
    if (bodies.empty()) bodies = {end.body};
    bodies.resize(std::min<std::size_t>(bodies.size(), 2));
    Field keys = table_field({{"joins", names_field(bodies)}});
    if (place != middle_of(*clicks.draft.body(bodies.front()))) {
        const Field at = end_field(clicks.draft, bodies.front(), place);
        put(keys, "at", at.find("at") ? point_field(place) : at);
    }
    return completed({{clicks.draft.design(), {}, reading_on_rod(clicks.draft, place)}}, "pin", keys);
}

Placing place_weld(const Clicks& clicks) {
    const Names bodies = picked(clicks, [](const mechanism::Solid& solid) { return !solid.is_track(); });
    if (bodies.empty()) return without_body(clicks);
    if (clicks.places.size() < 2) return between_two(clicks);
    return completed(between_two(clicks), "weld", table_field({{"joins", names_field(bodies)}}));
}

Placing place_guide(const Clicks& clicks) {
    Names bodies = bodies_at(clicks.draft, clicks.places.front(), clicks.scale);
    if (bodies.empty()) return without_body(clicks);
    const mechanism::Body* wire =
        bodies.size() > 1 && clicks.draft.solid(bodies[1])->is_rod() ? clicks.draft.body(bodies[1]) : nullptr;
    bodies.resize(wire ? 2 : 1);
    Placing placing = unchanged(clicks);
    double degrees = round_angle(degrees_of(clicks.places.back() - clicks.places.front()), clicks.scale);
    if (wire) {
        degrees = degrees_of(wire->landmarks[1].second - wire->landmarks[0].second);
        drop(*entry_of(placing.design.mechanism.parts, bodies.front()), {"fixed_to"});
    }
    placing.reading = with_unit(brief(degrees, 4), "°");
    return completed(placing, "guide",
                     table_field({{"joins", names_field(bodies)}, {"heading", number_field(degrees)}}));
}

Placing place_rope(const Clicks& clicks) {
    Placing placing = unchanged(clicks);
    const Polyline places = distinct_places(clicks);
    const std::vector<End> ends = ends_at(clicks, places, true, placing);
    if (ends.size() < 2) return placing;
    if (std::ranges::all_of(ends, [](const End& end) { return end.body.empty(); })) return without_body(clicks);
    std::vector<Field> path;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const std::string turn =
            ends[i].radius > 0 && sense_at(ends, places, i) > 0 ? "counter-clockwise" : "clockwise";
        path.push_back(ends[i].radius > 0
                           ? table_field({{"over", text_field(ends[i].body)}, {"turn", text_field(turn)}})
                           : end_field(clicks.draft, ends[i].body, ends[i].place));
    }
    placing = completed(placing, "rope", table_field({{"path", list_field(std::move(path))}}));
    placing.is_complete = ends.back().radius == 0 || ends.size() < places.size();
    return placing;
}

// The heavier of its bodies would stretch it by about a quarter.
Placing place_spring(const Clicks& clicks) {
    Placing placing = unchanged(clicks);
    const std::vector<End> ends = ends_at(clicks, distinct_places(clicks), false, placing);
    if (ends.size() < 2) return placing;
    if (ends[0].body.empty() && ends[1].body.empty()) return without_body(clicks);
    const double mass = std::max({mass_at(clicks.draft, ends[0]), mass_at(clicks.draft, ends[1]), 1e-3});
    const double stiffness = 40 * mass / std::max((ends[1].place - ends[0].place).norm(), clicks.scale.grid);
    return completed(
        placing, "spring",
        table_field(
            {{"ends", list_field({end_field(clicks.draft, ends[0].body, ends[0].place),
                                  end_field(clicks.draft, ends[1].body, ends[1].place)})},
             {"stiffness", number_field(to_nearest(stiffness, std::pow(10, std::floor(std::log10(stiffness)))))},
             // With its length stated, it is stretched when its body is dragged.
             {"length", number_field((ends[1].place - ends[0].place).norm())}}));
}

Placing place_belt(const Clicks& clicks) {
    const Names discs =
        picked(clicks, [](const mechanism::Solid& solid) { return !solid.is_track() && solid.is_disc(); });
    if (discs.size() < clicks.places.size()) return refused(clicks, i18n("There is no disc here. Click on one."));
    if (discs.size() < 2) return between_two(clicks);
    Field keys = table_field({{"joins", names_field(discs)}});
    const double gap = (clicks.draft.body(discs[0])->start - clicks.draft.body(discs[1])->start).norm() -
                       radius_of(*clicks.draft.solid(discs[0])) - radius_of(*clicks.draft.solid(discs[1]));
    // Discs that touch are gears.
    if (gap < clicks.scale.reach() / 2) put(keys, "crossed", flag_field(true));
    return completed(between_two(clicks), "belt", keys);
}

Placing place_force(const Clicks& clicks) {
    const End end = end_near(clicks.draft, clicks.places.front(), clicks.scale).end;
    if (end.body.empty()) return without_body(clicks);
    const Vector2 force = clicks.places.size() < 2
                              ? Vector2(clicks.scale.force, 0)
                              : arrow_value(clicks.places.back() - end.place, clicks.scale.force, clicks.scale);
    Placing placing = unchanged(clicks);
    placing.reading = size_and_angle(force, "N");
    return completed(
        placing, "force",
        table_field({{"at", end_field(clicks.draft, end.body, end.place)}, {"force", point_field(force)}}));
}

Placing place_contact(const Clicks& clicks) {
    const Names pair = picked(clicks, [](const mechanism::Solid&) { return true; });
    if (pair.size() < clicks.places.size())
        return refused(clicks, i18n("There is no body or track here. Click on one."));
    if (pair.size() < 2) return between_two(clicks);
    Field keys = table_field({{"between", names_field(pair)}});
    // Friction is what a contact between two bodies is mostly for, but it must not overrule their own.
    const auto is_plain_body = [&](const std::string& name) {
        return clicks.draft.body(name) && !clicks.draft.solid(name)->material.mu;
    };
    if (std::ranges::all_of(pair, is_plain_body)) put(keys, "mu", number_field(0.3));
    return completed(between_two(clicks), "contact", keys);
}

Placing place_gate(const Clicks& clicks) {
    const Names bodies = bodies_at(clicks.draft, clicks.places.front(), clicks.scale);
    if (bodies.empty()) return without_body(clicks);
    const Vector2 start = clicks.draft.body(bodies.front())->start;
    if (clicks.places.size() < 2) return between_two(clicks);
    Snapper snapper(clicks.scale);
    snapper.add_parts(clicks.draft, bodies);
    const Vector2 way = snapper(clicks.places.back()).at - start;
    const int axis = std::abs(way.x()) >= std::abs(way.y()) ? 0 : 1;
    // Unless it is put on a part, it is the distance from the start that is round.
    const bool is_free = !snapper(clicks.places.back()).is_landmark;
    const double distance = is_free ? to_nearest(way[axis], clicks.scale.step()) : way[axis];
    Placing placing = unchanged(clicks);
    placing.reading = with_unit(brief(std::abs(distance), 4), "m");
    return completed(placing, "gate",
                     table_field({{"when", text_field(bodies.front() + (axis == 0 ? "_x" : "_y"))},
                                  {"reaches", number_field(start[axis] + distance)},
                                  {"ends", flag_field(true)}}));
}

Placing place_trace(const Clicks& clicks) {
    const End end = end_near(clicks.draft, clicks.places.back(), clicks.scale).end;
    if (end.body.empty()) return without_body(clicks);
    const bool is_meant = (end.place - clicks.places.back()).norm() < 2 * clicks.scale.reach();
    const Vector2 place = is_meant ? end.place : Snapper(clicks.scale)(clicks.places.back()).at;
    return completed(unchanged(clicks), "trace", table_field({{"at", end_field(clicks.draft, end.body, place)}}));
}

}  // namespace spinlab::workbench
