#include "app/figure/page/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace spinlab::figure {
namespace {

/// Adds a segment to the last of the pieces, or starts another with it.
void join(std::vector<Polyline>& pieces, const Point& from, const Point& to) {
    if (pieces.empty() || pieces.back().back() != from) pieces.push_back({from});
    pieces.back().push_back(to);
}

Point between(const Point& from, const Point& to, double share) { return share == 1 ? to : from + share * (to - from); }

}  // namespace

Box box_round(const Polyline& points) {
    Box box;
    for (const Point& point : points) box.extend(point);
    return box;
}

Polyline corners_of(const Box& box) {
    return {box.min(), {box.max().x(), box.min().y()}, box.max(), {box.min().x(), box.max().y()}};
}

Polyline circle(const Point& centre, double radius) {
    const int count = static_cast<int>(std::clamp(6 * std::sqrt(radius), 12.0, 160.0));
    const Eigen::Matrix2d step = Eigen::Rotation2Dd(2 * std::numbers::pi / count).toRotationMatrix();
    Polyline points(count);
    for (Vector2 out(radius, 0); Point & point : points) {
        point = centre + out;
        out = step * out;
    }
    return points;
}

// Andrew's monotone chain.
Polyline hull_of(Polyline points) {
    std::ranges::sort(points, {}, [](const Point& point) { return std::pair(point.x(), point.y()); });
    Polyline hull;
    for (int half = 0; half < 2 && !points.empty(); ++half) {
        const std::size_t start = hull.size();
        for (const Point& point : points) {
            while (hull.size() >= start + 2 && cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 1e-6)
                hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

double area_of(const Polyline& polygon) {
    double twice = 0;
    for (std::size_t i = 2; i < polygon.size(); ++i)
        twice += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    return twice / 2;
}

double length_of(const Polyline& line) {
    double length = 0;
    for (std::size_t i = 1; i < line.size(); ++i) length += (line[i] - line[i - 1]).norm();
    return length;
}

bool is_near(const Polyline& polygon, const Point& point, double distance) {
    bool is_inside = false;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Point& from = polygon[i];
        const Point& to = polygon[(i + 1) % polygon.size()];
        if (passage(from, to, box_about(point, Vector2::Constant(distance)))) return true;
        const bool is_level = (from.y() > point.y()) != (to.y() > point.y());
        if (is_level && (cross(to - from, point - from) > 0) == (to.y() > from.y())) is_inside = !is_inside;
    }
    return is_inside;
}

// A run of points is dropped for as long as it goes on in a strip along its first step of some length.
Polyline simplified(const Polyline& line) {
    constexpr double tolerance = 0.25;
    if (line.size() < 3) return line;
    Polyline kept{line.front()};
    Vector2 way = Vector2::Zero();
    double reached = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        Vector2 offset = line[i] - kept.back();
        if (reached > 0 && (std::abs(cross(way, offset)) > tolerance || way.dot(offset) < reached - tolerance)) {
            kept.push_back(line[i - 1]);
            offset = line[i] - kept.back();
            reached = 0;
        }
        if (reached == 0 && offset.squaredNorm() < 1) continue;
        if (reached == 0) way = offset.normalized();
        reached = std::max(reached, way.dot(offset));
    }
    kept.push_back(line.back());
    return kept;
}

Polyline piece_of(const Polyline& line, double from, double to) {
    Polyline piece;
    double start = 0;
    for (std::size_t i = 1; i < line.size() && start <= to; ++i) {
        const double length = (line[i] - line[i - 1]).norm();
        const auto at = [&](double distance) {
            return between(line[i - 1], line[i], std::clamp((distance - start) / length, 0.0, 1.0));
        };
        if (length > 0 && (start + length >= from || i + 1 == line.size())) {
            if (piece.empty()) piece.push_back(at(from));
            piece.push_back(at(to));
        }
        start += length;
    }
    return piece.empty() ? Polyline(2, line.back()) : piece;
}

// After Liang and Barsky.
std::optional<std::pair<double, double>> passage(const Point& from, const Point& to, const Box& box) {
    double enters = 0;
    double leaves = 1;
    for (const int axis : {0, 1}) {
        const auto [least, most] = std::minmax(from[axis], to[axis]);
        if (!(most >= box.min()[axis] && least <= box.max()[axis])) return std::nullopt;
        if (least == most) continue;
        const double low = (box.min()[axis] - from[axis]) / (to[axis] - from[axis]);
        const double high = (box.max()[axis] - from[axis]) / (to[axis] - from[axis]);
        enters = std::max(enters, std::min(low, high));
        leaves = std::min(leaves, std::max(low, high));
    }
    return enters <= leaves ? std::optional(std::pair(enters, leaves)) : std::nullopt;
}

std::vector<Polyline> pieces_inside(const Polyline& line, const Box& box) {
    std::vector<Polyline> pieces;
    for (std::size_t i = 1; i < line.size(); ++i) {
        if (const auto shares = passage(line[i - 1], line[i], box))
            join(pieces, between(line[i - 1], line[i], shares->first), between(line[i - 1], line[i], shares->second));
    }
    return pieces;
}

std::vector<Polyline> pieces_outside(const Polyline& line, const Box& box) {
    std::vector<Polyline> pieces;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const auto [enters, leaves] = passage(line[i - 1], line[i], box).value_or(std::pair(1.0, 1.0));
        if (enters > 0) join(pieces, line[i - 1], between(line[i - 1], line[i], enters));
        if (leaves < 1) join(pieces, between(line[i - 1], line[i], leaves), line[i]);
    }
    return pieces;
}

// After Sutherland and Hodgman.
Polyline polygon_inside(Polyline polygon, const Box& box) {
    for (int side = 0; side < 4; ++side) {
        const int axis = side % 2;
        const auto depth = [&](const Point& point) {
            return side < 2 ? point[axis] - box.min()[axis] : box.max()[axis] - point[axis];
        };
        Polyline kept;
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            const Point& from = polygon[i];
            const Point& to = polygon[(i + 1) % polygon.size()];
            if (depth(from) >= 0) kept.push_back(from);
            if ((depth(from) >= 0) != (depth(to) >= 0))
                kept.push_back(between(from, to, depth(from) / (depth(from) - depth(to))));
        }
        polygon = std::move(kept);
    }
    return polygon;
}

}  // namespace spinlab::figure
