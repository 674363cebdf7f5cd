#pragma once

// Where each part is in the picture, so that it can be clicked, marked and framed, even if it cannot be built.

#include "app/workbench/draft.hpp"
#include "scenes/mechanisms/geometry/tangent.hpp"

namespace spinlab::workbench {

struct Silhouette {
    std::string name;
    /// A single point for a part with no extent.
    Polyline line;
    /// It is a body with an inside.
    bool is_closed = false;
    /// Its length comes from the scale of the screen, as an arrow's does.
    bool is_symbol = false;
};

[[nodiscard]] Silhouette silhouette_of(const Draft& draft, const Field& part, const Scale& scale);
/// Those under a place. What is hardest to hit comes first.
[[nodiscard]] Names parts_at(const Draft& draft, const Vector2& place, const Scale& scale);
[[nodiscard]] Names bodies_at(const Draft& draft, const Vector2& place, const Scale& scale);
[[nodiscard]] Names parts_within(const Draft& draft, const Eigen::AlignedBox2d& box, const Scale& scale);

/// Of a body that is not round, counter-clockwise.
[[nodiscard]] Polyline corners_of(const Draft& draft, const Solid& solid);
/// The entries of a rope's path or a spring's ends. It is empty if one has no place.
[[nodiscard]] std::vector<End> ends_of(const Draft& draft, const Field& part);
[[nodiscard]] Tangent stretch_between(const End& from, const End& to);

/// The place on a track that a point stands over.
struct Foot {
    double along = 0;
    /// Below zero behind the track.
    double height = 0;
};
/// The one for which the point's height is nearest to `wanted`.
[[nodiscard]] std::optional<Foot> foot_on(const Outline& track, const Vector2& point, double wanted = 0);

[[nodiscard]] Vector2 nearest_on(const Vector2& from, const Vector2& to, const Vector2& point);

}  // namespace spinlab::workbench
