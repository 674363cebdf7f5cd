#include "app/workbench/silhouettes.hpp"

#include "app/workbench/faces.hpp"
#include "scenes/language/typed_text.hpp"
#include "scenes/mechanisms/assembly/rope_course.hpp"
#include "scenes/mechanisms/geometry/proximity.hpp"

namespace spinlab::workbench {
namespace {

Polyline line_of_solid(const Draft& draft, const Solid& solid) {
    constexpr int segments = 48;
    Polyline line;
    if (solid.is_track()) {
        for (const Feature& piece : solid.outline.features) {
            const int count = piece.kind == Feature::Kind::edge ? 1 : segments;
            for (int i = 0; i <= count && piece.length > 0; ++i)
                line.push_back(solid.outline.place_at(piece.along + piece.length * i / count).at);
        }
        return line;
    }
    if (!solid.outline.is_round()) return corners_of(draft, solid);
    for (int i = 0; i < (solid.is_disc() ? segments : 1); ++i)
        line.emplace_back(draft.assembly().bodies[solid.body].middle() +
                          solid.radius() * direction_of(360.0 * i / segments));
    return line;
}

/// Whatever places a body or a track gives, though it cannot be built.
Polyline typed_places(const Draft& draft, const Field& part) {
    Polyline line;
    const auto add = [&](const Field* field) {
        if (const auto place = draft.point(field)) line.push_back(*place);
    };
    for (const Key& key : kind_of(part).keys) {
        if (key.meaning == Meaning::place && key.name != "centre") add(part.find(key.name));
    }
    for (const Field& item : items_at(part, key_with(part, Meaning::places))) add(&item);
    if (const Solid* track = draft.solid(text_at(part, "on")); track && track->is_track()) {
        const double along = draft.number(part.find("along")).value_or(0);
        line.push_back(track->outline.place_at(std::clamp(along, 0.0, track->outline.length())).at);
    }
    return line;
}

Polyline line_of_rope(const std::vector<End>& ends) {
    Polyline line;
    for (std::size_t i = 1; i < ends.size(); ++i) {
        const Tangent stretch = stretch_between(ends[i - 1], ends[i]);
        const bool exists = stretch.squared_length > 0;
        line.insert(line.end(), {exists ? stretch.start : ends[i - 1].place, exists ? stretch.end : ends[i].place});
    }
    return line;
}

/// A gate on a body's x or y is drawn as the line that it is to cross.
Polyline line_of_gate(const Draft& draft, const Field& part, const Scale& scale) {
    const std::string column = lower_case(text_at(part, "when"));
    const std::string owner = lower_case(draft.owner_of(column));
    const Body* body = draft.body(owner);
    if (!body || (column != owner + "_x" && column != owner + "_y")) return {};
    const int axis = column.back() == 'x' ? 0 : 1;
    Vector2 middle = body->start;
    middle[axis] = draft.number(part.find("reaches")).value_or(0);
    const Vector2 half = 1000 * scale.body * Vector2::Unit(1 - axis);
    return {middle - half, middle + half};
}

Silhouette silhouette_of_joint(const Draft& draft, const Field& part, const Scale& scale) {
    Polyline line;
    for (const std::string& name : draft.named_by(part)) {
        if (const Body* body = draft.body(name)) line.push_back(body->start);
    }
    const std::string_view heading = key_with(part, Meaning::heading);
    if (line.empty() || heading.empty()) return {part.key, line};
    const Vector2 half = 3 * scale.body * direction_of(draft.number(part.find(heading)).value_or(0));
    return {part.key, {line.front() - half, line.front() + half}, false, true};
}

double distance_to(const Silhouette& silhouette, const Vector2& place) {
    const std::size_t count = silhouette.line.size();
    double least = std::numeric_limits<double>::infinity();
    bool is_inside = silhouette.is_closed;
    for (std::size_t i = 0; i < count; ++i) {
        const Vector2& from = silhouette.line[i];
        const Vector2& to = i + 1 < count || silhouette.is_closed ? silhouette.line[(i + 1) % count] : from;
        least = std::min(least, (nearest_on(from, to, place) - place).norm());
        is_inside = is_inside && cross(to - from, place - from) >= 0;
    }
    return is_inside ? 0 : least;
}

// Whoever takes a pulley by its axle, or a block where its rope is tied, means the body.
std::pair<int, double> precedence_of(const Draft& draft, const Field& part) {
    const Solid* solid = draft.solid(part.key);
    if (solid) return {solid->is_track() ? 4 : solid->is_point() ? 0 : 2, solid->reach};
    return {is_spot(part) && part.find(key_with(part, Meaning::end)) ? 1 : 3, 0};
}

}  // namespace

Vector2 nearest_on(const Vector2& from, const Vector2& to, const Vector2& point) {
    const Vector2 span = to - from;
    return span.isZero(0) ? from : from + std::clamp((point - from).dot(span) / span.squaredNorm(), 0.0, 1.0) * span;
}

Polyline corners_of(const Draft& draft, const Solid& solid) {
    Polyline corners;
    for (const Feature& feature : solid.outline.features) {
        if (feature.is_vertex()) corners.emplace_back(draft.assembly().bodies[solid.body].start + feature.centre);
    }
    return corners;
}

std::vector<End> ends_of(const Draft& draft, const Field& part) {
    std::vector<End> ends;
    for (const Field& item : items_at(part, key_with(part, Meaning::ends))) {
        const auto end = item.find("heading") ? End() : draft.end(&item);
        if (!end) return {};
        ends.push_back(*end);
    }
    double largest = 0;
    for (const End& end : ends) largest = std::max(largest, draft.solid(end.body) ? draft.solid(end.body)->reach : 0);
    for (std::size_t i = 0; i < ends.size() && ends.size() > 1; ++i) {
        const auto degrees = draft.number(items_at(part, key_with(part, Meaning::ends))[i].find("heading"));
        const End& next = ends[i == 0 ? 1 : i - 1];
        if (degrees)
            ends[i].place =
                hand_beyond(next.place, next.radius, direction_of(*degrees), i == 0, arm_length_for(largest));
    }
    return ends;
}

Tangent stretch_between(const End& from, const End& to) { return {from.place, from.radius, to.place, to.radius}; }

std::optional<Foot> foot_on(const Outline& track, const Vector2& point, double wanted) {
    static const Feature probe = Outline::circle({0, 0}, 0).features.front();
    std::optional<Foot> best;
    for (const Feature& piece : track.features) {
        if (piece.length == 0) continue;
        const Proximity near = proximity(probe, Placement::of(point, 0), piece, Placement::of({0, 0}, 0), false);
        if (near.least_margin() < -1e-9 || (best && std::abs(best->height - wanted) <= std::abs(near.gap - wanted)))
            continue;
        best = {std::clamp(distance_along(piece, point, near.normal), 0.0, track.length()), near.gap};
    }
    return best;
}

Silhouette silhouette_of(const Draft& draft, const Field& part, const Scale& scale) {
    if (const Solid* solid = draft.solid(part.key))
        return {part.key, line_of_solid(draft, *solid), !solid->is_track() && !solid->is_rod() && !solid->is_point()};
    if (kind_of(part).family <= Family::body) {
        const Polyline line = typed_places(draft, part);
        return {part.key, line, is_of(part, Family::body) && line.size() > 2};
    }
    if (!key_with(part, Meaning::ends).empty()) return {part.key, line_of_rope(ends_of(draft, part))};
    if (is_of(part, Family::gate)) return {part.key, line_of_gate(draft, part, scale), false, true};
    const auto place = key_with(part, Meaning::end).empty() ? std::nullopt : draft.place_of(part);
    if (!place) return silhouette_of_joint(draft, part, scale);
    const auto arrow = draft.point(part.find(arrow_key(part)));
    if (!arrow) return {part.key, {*place}};
    return {part.key, {*place, *place + *arrow * scale.body / arrow_unit(part, scale)}, false, true};
}

Names parts_at(const Draft& draft, const Vector2& place, const Scale& scale) {
    std::vector<std::pair<std::pair<int, double>, std::string>> found;
    for (const Field& part : draft.parts()) {
        if (face_of(draft, part)) continue;
        const Silhouette silhouette = silhouette_of(draft, part, scale);
        // The margin round a body with an inside would take clicks from the ropes and tracks that touch it.
        const double margin = silhouette.is_closed ? scale.reach() / 3 : scale.reach();
        if (distance_to(silhouette, place) <= margin) found.emplace_back(precedence_of(draft, part), part.key);
    }
    std::ranges::sort(found);
    Names names;
    for (const auto& [precedence, name] : found) names.push_back(name);
    return names;
}

Names bodies_at(const Draft& draft, const Vector2& place, const Scale& scale) {
    Names names = parts_at(draft, place, scale);
    std::erase_if(names, [&](const std::string& name) { return !draft.body(name); });
    return names;
}

Names parts_within(const Draft& draft, const Eigen::AlignedBox2d& box, const Scale& scale) {
    Names names;
    for (const Field& part : draft.parts()) {
        const Polyline line = silhouette_of(draft, part, scale).line;
        if (!line.empty() && std::ranges::all_of(line, [&](const Vector2& point) { return box.contains(point); }))
            names.push_back(part.key);
    }
    return names;
}

}  // namespace spinlab::workbench
