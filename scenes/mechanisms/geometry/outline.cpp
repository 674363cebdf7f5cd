#include "scenes/mechanisms/geometry/outline.hpp"

#include <algorithm>
#include <boost/math/quadrature/gauss.hpp>
#include <numbers>

#include "engine/model/tolerances.hpp"
#include "scenes/kit/kit.hpp"

namespace spinlab::mechanism {
namespace {
using kit::radians;

/// Pieces whose directions differ by less than this join smoothly.
constexpr double kink = 1e-12;

Feature edge(const Vector2& start, const Vector2& end) {
    const double length = (end - start).norm();
    const Vector2 tangent = (end - start) / length;
    return {.kind = Feature::Kind::edge,
            .start = start,
            .end = end,
            .start_tangent = tangent,
            .end_tangent = tangent,
            .length = length,
            .middle = (start + end) / 2,
            .reach = length / 2};
}

Feature corner(const Vector2& at, const Vector2& before, const Vector2& after, double along = 0) {
    return {.centre = at,
            .start = at,
            .end = at,
            .start_tangent = before,
            .end_tangent = after,
            .along = along,
            .middle = at};
}

/// Almost the opposite way. A free end is solid all round but for its very back, since what comes from there passes.
Vector2 turned_round(const Vector2& tangent, double side) {
    return (side * 1e-6 * left_of(tangent) - tangent).normalized();
}

}  // namespace

double Cubic::length_to(double x) const {
    return boost::math::quadrature::gauss<double, 30>::integrate(
        [&](double share) { return x * std::sqrt(1 + kit::square(slope(share * x))); }, 0, 1);
}

Outline Outline::circle(const Vector2& centre, double radius) {
    return {{{.centre = centre, .radius = radius, .is_whole = true, .middle = centre, .reach = radius}}};
}

// To have the free side on the left, one walks clockwise.
Outline Outline::polygon(const std::vector<Vector2>& corners) {
    Outline outline;
    const std::size_t count = corners.size();
    for (std::size_t i = 0; i < count; ++i) {
        outline.features.push_back(edge(corners[(i + 1) % count], corners[i]));
        outline.features.back().junctions = {Junction::convex, Junction::convex};
    }
    for (std::size_t i = 0; i < count; ++i) {
        const Vector2 before = outline.features[i].end_tangent;
        outline.features.push_back(corner(corners[i], before, outline.features[(i + count - 1) % count].start_tangent));
    }
    return outline;
}

double Outline::reach() const {
    double farthest = 0;
    for (const Feature& feature : features) {
        farthest =
            std::max(farthest, feature.kind == Feature::Kind::edge ? std::max(feature.start.norm(), feature.end.norm())
                                                                   : feature.middle.norm() + feature.reach);
    }
    return farthest;
}

Outline Outline::shifted(const Vector2& by) const {
    Outline moved = *this;
    for (Feature& feature : moved.features) {
        for (Vector2* place : {&feature.centre, &feature.start, &feature.end, &feature.middle}) *place += by;
        feature.cubic.terms[0] += by.y();
    }
    return moved;
}

double Outline::length() const { return features.back().along + features.back().length; }

bool Outline::is_closed() const {
    return std::ranges::count(features, Feature::Kind::loop, &Feature::kind) <
               std::ranges::count_if(
                   features, [](const Feature& piece) { return piece.length > 0; }) &&
           (place_at(0).at - place_at(length()).at).norm() <= tolerance::accuracy * length();
}

TrackPlace Outline::place_at(double along) const {
    std::size_t index = 0;
    for (std::size_t i = 0; i < features.size(); ++i) {
        if (features[i].length > 0 && features[i].along <= along) index = i;
    }
    const Feature& piece = features[index];
    const double distance = along - piece.along;
    if (piece.kind == Feature::Kind::edge)
        return {piece.start + distance * piece.start_tangent, piece.start_tangent, 0, index};
    if (piece.kind == Feature::Kind::curve) {
        double x = distance / piece.length * (piece.end.x() - piece.start.x());
        for (int i = 0; i < 30 && distance > 0; ++i) {
            const double step = (piece.cubic.length_to(x) - distance) / Vector2(1, piece.cubic.slope(x)).norm();
            x -= step;
            // Each of Newton's steps doubles the digits.
            if (std::abs(step) < 1e-11 * std::abs(x)) break;
        }
        const Vector2 tangent(1, piece.cubic.slope(x));
        return {{piece.start.x() + x, piece.cubic.at(x)},
                tangent.normalized(),
                piece.cubic.bend(x) / (tangent.squaredNorm() * tangent.norm()),
                index};
    }
    const double curvature = (piece.is_vertex() ? -1 : 1) / piece.radius;
    const Vector2 tangent = Placement::of({0, 0}, curvature * distance).turned(piece.start_tangent);
    return {piece.centre - left_of(tangent) / curvature, tangent, curvature, index};
}

Vector2 TrackBuilder::tangent() const { return {kit::cos_degrees(heading_), kit::sin_degrees(heading_)}; }

void TrackBuilder::add(Feature piece) {
    piece.along = pieces_.empty() ? 0 : pieces_.back().along + pieces_.back().length;
    at_ = piece.end;
    pieces_.push_back(std::move(piece));
}

void TrackBuilder::line(double length) {
    if (length == 0) return;
    Feature piece = edge(at_, at_ + length * tangent());
    piece.start_tangent = piece.end_tangent = tangent();
    add(piece);
}

void TrackBuilder::line_to(const Vector2& end) { add(edge(at_, end)); }

void TrackBuilder::arc(double angle, double radius) {
    const int count = static_cast<int>(std::ceil(std::abs(angle) / 180));
    const double inward = std::copysign(radius, angle);
    const Vector2 centre = at_ + inward * left_of(tangent());
    for (int i = 0; i < count; ++i) {
        Feature piece{.kind = angle > 0 ? Feature::Kind::hollow : Feature::Kind::vertex,
                      .centre = centre,
                      .radius = radius,
                      .start = at_,
                      .start_tangent = tangent(),
                      .length = radius * radians(std::abs(angle)) / count};
        heading_ += angle / count;
        piece.end_tangent = tangent();
        piece.end = centre - inward * left_of(tangent());
        piece.middle = (piece.start + piece.end) / 2;
        piece.reach = (piece.end - piece.start).norm() / 2;
        add(piece);
    }
}

void TrackBuilder::loop(double radius) {
    const Vector2 centre = at_ + radius * left_of(tangent());
    add({.kind = Feature::Kind::loop,
         .centre = centre,
         .radius = radius,
         .start = at_,
         .end = at_,
         .start_tangent = tangent(),
         .end_tangent = tangent(),
         .length = 2 * std::numbers::pi * radius,
         .middle = centre,
         .reach = radius});
}

// With h the widths and M = y'' at the places, h₋ M₋ + 2 (h₋ + h) M + h M₊ = 6 (slope − slope₋), and M is 0 at both
// ends.
void TrackBuilder::spline(const std::vector<Vector2>& places) {
    const std::size_t count = places.size() - 1;
    const auto width = [&](std::size_t i) { return places[i + 1].x() - places[i].x(); };
    const auto slope = [&](std::size_t i) { return (places[i + 1].y() - places[i].y()) / width(i); };
    std::vector<double> bends(count + 1);
    std::vector<double> next_shares(count + 1);
    for (std::size_t i = 1; i < count; ++i) {
        const double diagonal = 2 * (width(i - 1) + width(i)) - width(i - 1) * next_shares[i - 1];
        next_shares[i] = width(i) / diagonal;
        bends[i] = (6 * (slope(i) - slope(i - 1)) - width(i - 1) * bends[i - 1]) / diagonal;
    }
    for (std::size_t i = count - 1; i > 0; --i) bends[i] -= next_shares[i] * bends[i + 1];
    for (std::size_t i = 0; i < count; ++i) {
        const double h = width(i);
        Feature piece = edge(places[i], places[i + 1]);
        piece.kind = Feature::Kind::curve;
        piece.cubic = {{places[i].y(), slope(i) - h * (2 * bends[i] + bends[i + 1]) / 6, bends[i] / 2,
                        (bends[i + 1] - bends[i]) / (6 * h)}};
        piece.start_tangent = i == 0 ? Vector2(1, piece.cubic.slope(0)).normalized() : pieces_.back().end_tangent;
        piece.end_tangent = Vector2(1, piece.cubic.slope(h)).normalized();
        piece.length = piece.cubic.length_to(h);
        piece.reach += h * h / 8 * std::max(std::abs(bends[i]), std::abs(bends[i + 1]));
        piece.centre = piece.middle;
        if (h * std::min(bends[i], bends[i + 1]) < -tolerance::accuracy) {
            const double flat = h * bends[i] / (bends[i] - bends[i + 1]);
            piece.crest = Vector2(bends[i] > 0 ? flat : 0, bends[i + 1] > 0 ? flat : h);
        }
        add(piece);
    }
}

Outline TrackBuilder::finished() const {
    Outline outline;
    if (pieces_.empty()) return outline;
    std::vector<Feature> pieces = pieces_;
    pieces.front().junctions[0] = pieces.back().junctions[1] = Junction::free;
    const Feature& first = pieces.front();
    outline.features.push_back(corner(first.start, turned_round(first.start_tangent, 1), first.start_tangent));
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        Feature& piece = pieces[i];
        const bool is_last = i + 1 == pieces.size();
        const Vector2 next = is_last ? turned_round(piece.end_tangent, -1) : pieces[i + 1].start_tangent;
        const double turn = cross(piece.end_tangent, next);
        const bool is_smooth = std::abs(turn) < kink && piece.end_tangent.dot(next) > 0;
        if (!is_last && !is_smooth)
            piece.junctions[1] = pieces[i + 1].junctions[0] = turn > 0 ? Junction::concave : Junction::convex;
        outline.features.push_back(piece);
        if (!is_smooth && turn <= 0)
            outline.features.push_back(corner(piece.end, piece.end_tangent, next, piece.along + piece.length));
    }
    return outline;
}

void join_tracks(Outline& before, Outline& after, bool are_alike) {
    Feature& end = before.features.back();
    Feature& start = after.features.front();
    const double turn = cross(end.start_tangent, start.end_tangent);
    const bool is_smooth = std::abs(turn) < kink;
    if (is_smooth && end.start_tangent.dot(start.end_tangent) < 0) return;
    before.features.end()[-2].junctions[1] = after.features[1].junctions[0] = is_smooth  ? Junction::smooth
                                                                              : turn > 0 ? Junction::concave
                                                                                         : Junction::convex;
    end.end_tangent = start.start_tangent = (end.start_tangent + start.end_tangent).normalized();
    if (is_smooth ? !are_alike : turn < 0) return;
    before.features.pop_back();
    after.features.erase(after.features.begin());
}

bool go_on_from_each_other(const Outline& one, const Outline& other) {
    const auto leads_into = [](const Outline& before, const Outline& after) {
        const Feature& last = before.features.end()[before.features.back().length > 0 ? -1 : -2];
        const bool is_passable = last.junctions[1] == Junction::smooth || last.junctions[1] == Junction::convex;
        return is_passable &&
               (last.end - after.features.front().start).norm() <= 1e-10 * (before.length() + after.length());
    };
    return leads_into(one, other) || leads_into(other, one);
}

}  // namespace spinlab::mechanism
