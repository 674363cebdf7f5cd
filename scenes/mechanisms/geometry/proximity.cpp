#include "scenes/mechanisms/geometry/proximity.hpp"

#include <algorithm>
#include "engine/model/tolerances.hpp"
#include "engine/numerics/exponentials.hpp"
#include "engine/numerics/trigonometry.hpp"

namespace spinlab::mechanism {
namespace {

/// Of the place on a curve that lies nearest to a point, from the curve's start.
double foot_on(const Feature& curve, const Vector2& point) {
    const double width = curve.end.x() - curve.start.x();
    const double across = point.x() - curve.start.x();
    double x =
        width * std::clamp((point - curve.start).dot(curve.end - curve.start) / (curve.end - curve.start).squaredNorm(),
                           0.0, 1.0);
    for (int i = 0; i < 40; ++i) {
        const double slope = curve.cubic.slope(x);
        const double height = curve.cubic.at(x) - point.y();
        // Beyond the centre of curvature Newton's method would run to the farthest place instead.
        const double steepness = std::max(1 + slope * slope + height * curve.cubic.bend(x), 0.05 * (1 + slope * slope));
        const double change = std::clamp((x - across + height * slope) / steepness, -width / 2, width / 2);
        x -= change;
        if (std::abs(change) < 1e-10 * width) break;
    }
    return x;
}

/// The distance from a point, with the normal and its curvature, all in the feature's own axes.
Proximity distance_from(const Feature& feature, const Vector2& point) {
    if (feature.kind == Feature::Kind::edge) {
        const Vector2 normal = left_of(feature.start_tangent);
        // Taken apart like this, a start that lies far off adds no rounding that changes from place to place.
        return {normal.dot(point) - normal.dot(feature.start), point, normal};
    }
    if (feature.kind == Feature::Kind::curve) {
        const double x = foot_on(feature, point);
        const Vector2 tangent(1, feature.cubic.slope(x));
        const double stretch = tangent.norm();
        const Vector2 normal = left_of(tangent) / stretch;
        const double distance = normal.dot(point - Vector2(feature.start.x() + x, feature.cubic.at(x)));
        const double bend = feature.cubic.bend(x) / (stretch * stretch * stretch);
        return {distance, point, normal, -bend / (1 - bend * distance)};
    }
    const double outward = feature.is_vertex() ? 1 : -1;
    const double distance = (point - feature.centre).norm();
    if (distance == 0) return {-outward * feature.radius, point, Vector2::UnitY()};
    return {outward * (distance - feature.radius), point, outward / distance * (point - feature.centre),
            outward / distance};
}

// The place of contact is where the curve has the edge's slope s and bends downward. With y′ = b + 2 c x + 3 d x², that
// is at y″ = −2 √D, where D = c² + 3 d (s − b).
Proximity proximity_of_crest(const Feature& curve, const Placement& of_curve, const Feature& edge,
                             const Placement& of_edge) {
    const Vector2 normal = of_edge.turned(left_of(edge.start_tangent));
    const Vector2 outward = -of_curve.turned_back(normal);
    const auto [a, b, c, d] = curve.cubic.terms;
    const double width = curve.end.x() - curve.start.x();
    const double rise = -outward.x() / std::max(outward.y(), tolerance::compliance) - b;
    const double root = std::sqrt(std::max(c * c + 3 * d * rise, 0.0));
    const double x = std::clamp(c < 0 && root > 0 ? rise / (c - root) : -(c + root) / (3 * d), -width, 2 * width);

    const Vector2 place = of_curve.in_room({curve.start.x() + x, curve.cubic.at(x)});
    const Vector2 point = of_edge.in_own(place);
    const auto tangent_at = [&](double end) { return Vector2(1, curve.cubic.slope(end)).normalized(); };
    return {left_of(edge.start_tangent).dot(point - edge.start),
            place,
            normal,
            0,
            {(point - edge.start).dot(edge.start_tangent), (edge.end - point).dot(edge.end_tangent),
             curve.length * outward.dot(tangent_at(curve.crest.value().x())),
             -curve.length * outward.dot(tangent_at(curve.crest.value().y()))},
            power_of(Vector2(1, curve.cubic.slope(x)).norm(), 3) / std::max(2 * root, tolerance::accuracy / width)};
}

double support(const Outline& outline, const Placement& placement, const Vector2& axis) {
    const Vector2 own = placement.turned_back(axis);
    double farthest = -Proximity::unbounded;
    for (const Feature& vertex : outline.features) {
        if (vertex.is_vertex()) farthest = std::max(farthest, vertex.centre.dot(own) + vertex.radius);
    }
    return farthest + placement.centre.dot(axis);
}

}  // namespace

[[gnu::flatten]] Proximity proximity(const Feature& vertex, const Placement& of_vertex, const Feature& feature,
                                     const Placement& of_feature, bool vertex_is_limited) {
    if (vertex.crest) return proximity_of_crest(vertex, of_vertex, feature, of_feature);
    const Vector2 centre = of_vertex.in_room(vertex.centre);
    const Vector2 point = of_feature.in_own(centre);
    Proximity found = distance_from(feature, point);
    found.gap -= vertex.radius;
    found.centre = centre;
    found.normal = of_feature.turned(found.normal);
    if (!feature.is_whole && feature.kind != Feature::Kind::loop) {
        found.margins[0] = (point - feature.start).dot(feature.start_tangent);
        found.margins[1] = (feature.end - point).dot(feature.end_tangent);
    }
    if (vertex_is_limited) {
        const Vector2 outward = -feature.length * of_vertex.turned_back(found.normal);
        found.margins[2] = outward.dot(vertex.start_tangent);
        found.margins[3] = -outward.dot(vertex.end_tangent);
        // The two limits of a flat seam are one line, which would also let it hold a rod down.
        if (vertex.start_tangent.dot(vertex.end_tangent) > 0)
            found.margins[2] = std::min(found.margins[2], outward.dot(left_of(vertex.start_tangent)));
    }
    return found;
}

Proximity proximity_of_tips(const Vector2& point, const Vector2& tip, const Vector2& normal) {
    const double aside = cross(point - tip, normal);
    return {normal.dot(point - tip), point, normal, 0, {aside, -aside, Proximity::unbounded, Proximity::unbounded}};
}

double most_curvature(const Feature& vertex, const Feature& feature, double gap, double travel) {
    if (feature.kind == Feature::Kind::edge || (feature.is_vertex() && vertex.radius + feature.radius == 0)) return 0;
    const double distance = gap + vertex.radius;
    double clearance = feature.is_vertex() ? feature.radius + distance : feature.radius - distance;
    if (feature.kind == Feature::Kind::curve) {
        // The bend is taken a little past both ends, where the nearest place may lie.
        const double width = feature.end.x() - feature.start.x();
        const double bend =
            std::max(std::abs(feature.cubic.bend(-width / 2)), std::abs(feature.cubic.bend(1.5 * width)));
        clearance = 1 / bend - std::abs(distance);
    }
    return clearance > travel ? 1 / (clearance - travel) : std::numeric_limits<double>::infinity();
}

double distance_along(const Feature& feature, const Vector2& centre, const Vector2& normal) {
    if (feature.kind == Feature::Kind::edge) return feature.along + (centre - feature.start).dot(feature.start_tangent);
    if (feature.kind == Feature::Kind::curve) return feature.along + feature.cubic.length_to(foot_on(feature, centre));
    // Measured from the arc's middle, the angle cannot wrap round within the arc.
    const double sense = feature.is_vertex() ? -1 : 1;
    const double half = feature.length == 0 ? 0 : feature.length / feature.radius / 2;
    const Vector2 middle = Placement::of({0, 0}, sense * half).turned(left_of(feature.start_tangent));
    return feature.along + feature.radius * (half + sense * arctangent(cross(middle, normal), middle.dot(normal)));
}

// Two convex shapes are apart if they are so along some axis. It is enough to try the normals of their edges, and the
// lines from a vertex of the one to a vertex of the other.
double separation(const Outline& one, const Placement& of_one, const Outline& other, const Placement& of_other) {
    double widest = -Proximity::unbounded;
    const auto try_axis = [&](const Vector2& axis) {
        widest = std::max(widest, -support(other, of_other, -axis) - support(one, of_one, axis));
    };
    for (const Feature& feature : other.features) {
        if (!feature.is_vertex()) try_axis(-of_other.turned(left_of(feature.start_tangent)));
    }
    for (const Feature& feature : one.features) {
        if (!feature.is_vertex()) try_axis(of_one.turned(left_of(feature.start_tangent)));
        for (const Feature& vertex : other.features) {
            if (!feature.is_vertex() || !vertex.is_vertex()) continue;
            const Vector2 between = of_other.in_room(vertex.centre) - of_one.in_room(feature.centre);
            try_axis(between.norm() > 0 ? between.normalized() : Vector2::UnitX());
        }
    }
    return widest;
}

bool cuts_into(const Outline& track, const Outline& body, const Placement& of_body, double depth) {
    const Placement fixed = Placement::of({0, 0}, 0);
    const auto cuts = [&](const Feature& piece) {
        if (piece.kind == Feature::Kind::loop || (piece.middle - of_body.centre).norm() > piece.reach + body.reach())
            return false;
        if (piece.kind == Feature::Kind::edge)
            return separation(Outline::polygon({piece.start, piece.end}), fixed, body, of_body) < -depth;
        if (piece.length == 0) return separation(Outline::circle(piece.centre, 0), fixed, body, of_body) < -depth;
        // A curved piece cuts a body that reaches to both its sides, or an edge that it bulges through.
        bool is_behind = false;
        bool is_in_front = false;
        for (const Feature& own : body.features) {
            if (!own.is_vertex() && !piece.is_vertex() && !piece.crest) continue;
            const Proximity near = own.is_vertex() ? proximity(own, of_body, piece, fixed, false)
                                                   : proximity(piece, fixed, own, of_body, true);
            is_behind = is_behind || (near.least_margin() >= 0 && near.gap < -depth);
            is_in_front = is_in_front || (own.is_vertex() && near.gap + 2 * own.radius > depth);
        }
        return is_behind && is_in_front;
    };
    return std::ranges::any_of(track.features, cuts);
}

}  // namespace spinlab::mechanism
