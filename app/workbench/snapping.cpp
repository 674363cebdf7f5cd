#include "app/workbench/snapping.hpp"

#include "app/workbench/faces.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::workbench {
namespace {

/// How far a figure reaches from its middle in a direction.
double reach_toward(const Polyline& corners, double radius, const Vector2& direction) {
    double reach = 0;
    for (const Vector2& corner : corners) reach = std::max(reach, corner.dot(direction));
    return reach + radius;
}

/// The straight pieces of a track, or the sides of a body, each with its free side on the left.
std::vector<Segment> edges_of(const Draft& draft, const Solid& solid) {
    const Vector2 origin = draft.assembly().bodies[solid.body].start;
    std::vector<Segment> edges;
    for (const Feature& piece : solid.outline.features) {
        if (piece.kind == Feature::Kind::edge) edges.push_back({origin + piece.start, origin + piece.end});
    }
    return edges;
}

bool is_on_carrier(const Draft& draft, const Seat& seat, const Solid& body) {
    return same_name(draft.solid(seat.base)->carrier.value_or(""), body.name);
}

}  // namespace

double Snapper::Ruler::distance_to(const Vector2& point) const {
    return (point - origin - std::clamp((point - origin).dot(direction), extent.low, extent.high) * direction).norm();
}

void Snapper::add_line(const Vector2& origin, const Vector2& direction, Range extent) {
    rulers_.push_back({origin, direction, extent});
}

void Snapper::add_edge(const Vector2& from, const Vector2& to, double offset, double overhang) {
    const Vector2 direction = (to - from).normalized();
    add_line(from + offset * left_of(direction), direction, {-overhang, (to - from).norm() + overhang});
}

void Snapper::add_body(const Draft& draft, const Solid& solid) {
    const Body& body = draft.assembly().bodies[solid.body];
    landmarks_.push_back(body.start);
    for (const auto& [name, place] : body.landmarks) landmarks_.push_back(place);
    if (!solid.outline.is_round()) std::ranges::copy(corners_of(draft, solid), std::back_inserter(landmarks_));
    if (solid.is_disc()) rims_.push_back({body.middle(), solid.radius()});
}

void Snapper::add_parts(const Draft& draft, const Names& ignored) {
    for (const Solid& solid : draft.assembly().solids) {
        if (has_name(ignored, solid.name)) continue;
        // A rod's length counts from its start.
        if (solid.is_rod())
            add_edge(draft.body(solid.name)->landmarks[0].second, draft.body(solid.name)->landmarks[1].second);
        for (const auto& [from, to] : solid.is_rod() ? std::vector<Segment>() : edges_of(draft, solid))
            add_edge(from, to);
        if (!solid.is_track()) {
            add_body(draft, solid);
            continue;
        }
        for (const Feature& piece : solid.outline.features) {
            if (piece.length == 0 || piece.junctions[0] == Junction::concave) landmarks_.push_back(piece.start);
        }
    }
    for (const Field& part : draft.parts()) {
        const auto is_ignored = [&](const std::string& name) { return has_name(ignored, name); };
        if (!is_of(part, Joint::hinge) || is_ignored(part.key) || std::ranges::any_of(draft.named_by(part), is_ignored))
            continue;
        if (const auto place = draft.place_of(part)) landmarks_.push_back(*place);
    }
}

void Snapper::add_contacts(const Draft& draft, const Names& ignored, const Polyline& corners, double radius) {
    for (const Solid& solid : draft.assembly().solids) {
        if (has_name(ignored, solid.name)) continue;
        for (const auto& [from, to] : edges_of(draft, solid)) {
            const Vector2 direction = (to - from).normalized();
            add_edge(from, to, reach_toward(corners, radius, -left_of(direction)), reach_toward(corners, 0, direction));
        }
        if (solid.is_track() || !solid.is_disc()) continue;
        const Vector2 centre = draft.assembly().bodies[solid.body].middle();
        if (corners.empty()) rims_.push_back({centre, solid.radius() + radius});
        for (std::size_t i = 0; i < corners.size(); ++i)
            add_edge(centre - corners[(i + 1) % corners.size()], centre - corners[i], solid.radius());
    }
}

void Snapper::add_rope_lines(const Draft& draft, const Names& ignored, double radius) {
    for (const Body& body : std::span(draft.assembly().bodies).subspan(1)) {
        const Solid& solid = draft.assembly().solids[body.solid];
        if (has_name(ignored, solid.name)) continue;
        const bool is_movable = draft.is_pulley(solid) && !draft.hinge_of(solid.name);
        const double rim = is_movable || (solid.is_disc() && draft.hinge_of(solid.name)) ? solid.radius() : 0;
        const bool may_hang_load = is_movable && radius == 0;
        if (may_hang_load) add_line(body.middle(), Vector2::UnitY());
        const Vector2 way =
            body.track ? draft.assembly().solids[*body.track].outline.place_at(body.along).tangent : Vector2::UnitY();
        const Vector2 centre = body.track ? body.start : body.middle();
        const double distance = body.track ? radius : radius + rim;
        for (const double offset : {-distance, distance}) {
            add_line(centre + offset * left_of(way), way);
            // The eye cannot tell where a pulley's rim lines up. From a track, the rope mostly goes over its top.
            if ((offset < 0 || (offset > 0 && !body.track)) && !may_hang_load) rulers_.back().pull = 2.5;
        }
    }
}

std::vector<Snapper::Ruler> Snapper::rulers_near(const Vector2& pointer) const {
    std::vector<Ruler> near = rulers_;
    const auto distance = [&](const Ruler& ruler) { return ruler.distance_to(pointer) / ruler.pull; };
    std::erase_if(near, [&](const Ruler& ruler) { return distance(ruler) > scale_.reach(); });
    std::ranges::stable_sort(near, {}, distance);
    if (!origin_) return near;
    const Ruler ray{*origin_, direction_of(to_nearest(degrees_of(pointer - *origin_), round_degrees)), {0, 1e9}};
    if (distance(ray) <= scale_.reach()) near.push_back(ray);
    return near;
}

Vector2 Snapper::along(const Ruler& ruler, const Vector2& pointer) const {
    double length = (pointer - ruler.origin).dot(ruler.direction);
    // On a level or plumb line it is the coordinate that should be round.
    const bool is_square = ruler.direction.cwiseAbs().minCoeff() < 1e-12;
    const double start = is_square ? ruler.origin.dot(ruler.direction) : 0;
    length = std::clamp(to_nearest(start + length, scale_.grid) - start, ruler.extent.low, ruler.extent.high);
    return ruler.origin + length * ruler.direction;
}

Spot Snapper::operator()(const Vector2& pointer) const {
    const Vector2 on_grid(to_nearest(pointer.x(), scale_.step()), to_nearest(pointer.y(), scale_.step()));
    if (!scale_.snaps) return {on_grid};
    const auto distance = [&](const Vector2& place) { return (place - pointer).norm(); };
    const auto landmark = std::ranges::min_element(landmarks_, {}, distance);
    if (landmark != landmarks_.end() && distance(*landmark) <= scale_.reach()) return {*landmark, true};

    const std::vector<Ruler> near = rulers_near(pointer);
    for (std::size_t i = 1; i < near.size(); ++i) {
        const double sine = cross(near[0].direction, near[i].direction);
        if (std::abs(sine) < 0.2) continue;
        const Vector2 crossing =
            near[0].origin + cross(near[i].origin - near[0].origin, near[i].direction) / sine * near[0].direction;
        if (distance(crossing) <= 1.5 * scale_.reach())
            return {crossing, false, {{near[0].origin, crossing}, {near[i].origin, crossing}}};
    }
    const auto off_rim = [&](const Rim& rim) { return std::abs(distance(rim.centre) - rim.radius); };
    const auto rim = std::ranges::min_element(rims_, {}, off_rim);
    const double off_line = near.empty() ? scale_.reach() : near.front().distance_to(pointer);
    if (rim != rims_.end() && off_rim(*rim) < off_line) {
        const Vector2 at =
            rim->centre + rim->radius * direction_of(scale_.round_angle(degrees_of(pointer - rim->centre)));
        return {at, false, {{rim->centre, at}}};
    }
    if (near.empty()) return {on_grid};
    const Vector2 at = along(near.front(), pointer);
    return {at, false, {{near.front().origin, at}}};
}

std::optional<Seat> seat_near(const Draft& draft, const Vector2& middle, Range heights, const Scale& scale,
                              const Names& ignored) {
    std::optional<Seat> best;
    double least = scale.snaps ? scale.reach() : -1;
    const auto consider = [&](const Solid& base, const Outline& line, std::optional<std::size_t> side) {
        const auto foot = foot_on(line, middle, heights.high);
        if (!foot) return;
        const double off = std::abs(foot->height - std::clamp(foot->height, heights.low, heights.high));
        // Nothing stands on a wall, and a weight may hang close beside one. A side may have its track already.
        if (off > least || line.place_at(foot->along).tangent.x() < 0.1 ||
            (side && best && off > least - 1e-9 && is_on_carrier(draft, *best, base)))
            return;
        least = off;
        const double last = tidy(std::floor(line.length() / scale.grid + 1e-9) * scale.grid);
        best = {base.name, std::min(to_nearest(foot->along, scale.grid), last), side};
    };
    for (const Solid& base : draft.assembly().solids) {
        if (has_name(ignored, base.name)) continue;
        if (base.is_track()) consider(base, base.outline, {});
        if (base.is_track() || base.is_thin() || base.is_disc() || !base.meets_others) continue;
        for (std::size_t side = 0; side < base.outline.features.size() / 2; ++side)
            consider(base, line_of_side(draft, base, side), side);
    }
    return best;
}

std::string reading_on_rod(const Draft& draft, const Vector2& place) {
    for (const std::string& name : bodies_at(draft, place, {.pixel = 1e-9})) {
        if (draft.solid(name)->is_rod())
            return i18n("%1 m along %2",
                        {brief(tidy((place - draft.body(name)->landmarks[0].second).norm()), 4), name});
    }
    return {};
}

SnappedEnd end_near(const Draft& draft, const Vector2& pointer, const Scale& scale, const std::optional<End>& neighbour,
                    const Names& ignored) {
    Names bodies = bodies_at(draft, pointer, scale);
    std::erase_if(bodies, [&](const std::string& name) { return has_name(ignored, name); });
    Snapper snapper(scale);
    if (bodies.empty()) {
        snapper.add_parts(draft, ignored);
        snapper.add_rope_lines(draft, {}, 0);
        if (neighbour && neighbour->radius == 0) snapper.add_round_angles(neighbour->place);
        const Spot spot = snapper(pointer);
        return {{{}, spot.at}, spot.guides};
    }
    // On a body only its own points and edges count, and anywhere inside it stands for its centre of mass.
    Names others;
    for (const Field& part : draft.parts()) {
        if (part.key != bodies.front()) others.push_back(part.key);
    }
    snapper.add_parts(draft, others);
    const Spot spot = snapper(pointer);
    const Body& body = *draft.body(bodies.front());
    const bool is_rod = draft.solid(bodies.front())->is_rod();
    const bool is_inside = scale.snaps && !spot.is_landmark && spot.guides.empty();
    const Vector2 on_rod = is_rod ? nearest_on(body.landmarks[0].second, body.landmarks[1].second, spot.at) : spot.at;
    return {{bodies.front(), !body.turns || (is_inside && !is_rod) ? body.start : on_rod}};
}

}  // namespace spinlab::workbench
