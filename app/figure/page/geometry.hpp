// Places on the page, in pixels, with y downward.
#pragma once

#include <optional>
#include <vector>
#include "engine/numerics/rotation.hpp"

namespace spinlab::figure {

using Point = Vector2;
using Box = Eigen::AlignedBox2d;
using Polyline = std::vector<Point>;

[[nodiscard]] inline Box box_at(const Point& top_left, const Vector2& size) { return {top_left, top_left + size}; }
[[nodiscard]] inline Box box_about(const Point& centre, const Vector2& half) { return {centre - half, centre + half}; }
[[nodiscard]] inline Box grown(const Box& box, double by) {
    return {box.min() - Point::Constant(by), box.max() + Point::Constant(by)};
}
[[nodiscard]] inline Point nearest_in(const Box& box, const Point& point) {
    return point.cwiseMax(box.min()).cwiseMin(box.max());
}
[[nodiscard]] Box box_round(const Polyline& points);
[[nodiscard]] Polyline corners_of(const Box& box);
/// With enough corners to look round. The first is not repeated.
[[nodiscard]] Polyline circle(const Point& centre, double radius);
[[nodiscard]] Polyline hull_of(Polyline points);
/// Positive if it goes clockwise on the page.
[[nodiscard]] double area_of(const Polyline& polygon);
[[nodiscard]] double length_of(const Polyline& line);
/// Whether the point is inside the polygon, or no farther outside than this.
[[nodiscard]] bool is_near(const Polyline& polygon, const Point& point, double distance);
/// Without the points that lie within a quarter of a pixel of the line that is left.
[[nodiscard]] Polyline simplified(const Polyline& line);
/// The piece between two distances from its start.
[[nodiscard]] Polyline piece_of(const Polyline& line, double from, double to);

/// The shares of the way at which a segment enters and leaves a box, if it does.
[[nodiscard]] std::optional<std::pair<double, double>> passage(const Point& from, const Point& to, const Box& box);
[[nodiscard]] std::vector<Polyline> pieces_inside(const Polyline& line, const Box& box);
[[nodiscard]] std::vector<Polyline> pieces_outside(const Polyline& line, const Box& box);
[[nodiscard]] Polyline polygon_inside(Polyline polygon, const Box& box);

}  // namespace spinlab::figure
