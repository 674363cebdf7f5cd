#pragma once

#include <limits>

#include "scenes/mechanisms/geometry/outline.hpp"

namespace spinlab::mechanism {

/// How a vertex stands to a feature of another outline, as if that feature went on smoothly past its ends. Vectors are
/// in the room's axes.
struct Proximity {
    static constexpr double unbounded = std::numeric_limits<double>::max();

    /// Below zero behind the feature.
    double gap = 0;
    /// The vertex's.
    Vector2 centre;
    /// From the feature toward the vertex.
    Vector2 normal;
    /// How fast the normal turns for each metre that the centre moves across it. It is positive on a hill.
    double curvature = 0;
    /// How far the place of contact lies inside the feature's start and its end, and inside the vertex's own two
    /// limits, in metres. They can touch only while none is negative.
    std::array<double, 4> margins{unbounded, unbounded, unbounded, unbounded};
    /// If the vertex is the crest of a curve, its radius at the place of contact, which is then the `centre`.
    double crest_radius = 0;

    [[nodiscard]] double least_margin() const { return std::min({margins[0], margins[1], margins[2], margins[3]}); }
};

/// The vertex's own margins are those of a track's vertex against a body's edge. A polygon's corner needs none: as it
/// turns too far, its neighbour meets the feature.
[[nodiscard]] Proximity proximity(const Feature& vertex, const Placement& of_vertex, const Feature& feature,
                                  const Placement& of_feature, bool vertex_is_limited);

/// Of a point to a tip, as if that were a flat face with no width and this normal.
[[nodiscard]] Proximity proximity_of_tips(const Vector2& point, const Vector2& tip, const Vector2& normal);

/// The most that a `Proximity::curvature` can be within `travel` of one with this gap. It may be infinite.
[[nodiscard]] double most_curvature(const Feature& vertex, const Feature& feature, double gap, double travel);

/// How far along its track the place on a feature is that has this normal and lies nearest to `centre`.
[[nodiscard]] double distance_along(const Feature& feature, const Vector2& centre, const Vector2& normal);

/// How far two convex bodies are apart, or less; below zero, how deep they overlap.
[[nodiscard]] double separation(const Outline& one, const Placement& of_one, const Outline& other,
                                const Placement& of_other);

/// Whether a track other than its loops cuts deeper than this into a body.
[[nodiscard]] bool cuts_into(const Outline& track, const Outline& body, const Placement& of_body, double depth);

}  // namespace spinlab::mechanism
