#pragma once

// The surface of a body or a track, as features that are each smooth. Every contact is that of a vertex with a feature.

#include <array>
#include <cstdint>
#include <vector>

#include <optional>
#include "scenes/mechanisms/geometry/pose.hpp"

namespace spinlab::mechanism {

/// y(x) = a + b x + c x² + d x³, with x from the start of its piece.
struct Cubic {
    std::array<double, 4> terms{};

    [[nodiscard]] double at(double x) const { return terms[0] + x * (terms[1] + x * (terms[2] + x * terms[3])); }
    [[nodiscard]] double slope(double x) const { return terms[1] + x * (2 * terms[2] + 3 * x * terms[3]); }
    [[nodiscard]] double bend(double x) const { return 2 * terms[2] + 6 * x * terms[3]; }
    /// Along the curve, from x = 0.
    [[nodiscard]] double length_to(double x) const;
};

/// How a feature ends.
enum class Junction : std::uint8_t { smooth, concave, convex, free };

struct Feature {
    enum class Kind : std::uint8_t {
        /// A circle that is solid inside: a disc, a hill, or with no radius a point or a corner.
        vertex,
        edge,
        /// An arc that is touched from inside.
        hollow,
        /// The whole circle of a loop.
        loop,
        /// One piece of a spline.
        curve
    };

    Kind kind = Kind::vertex;
    /// Of a round feature, or else the middle of a curve.
    Vector2 centre = Vector2::Zero();
    double radius = 0;
    /// Walking from `start` to `end`, the free side is on the left.
    Vector2 start = Vector2::Zero();
    Vector2 end = Vector2::Zero();
    /// The ways that one walks there. On a vertex they turn to the right, by half a turn at most.
    Vector2 start_tangent = Vector2::Zero();
    Vector2 end_tangent = Vector2::Zero();
    std::array<Junction, 2> junctions{Junction::smooth, Junction::smooth};
    /// A disc or a point, which can be touched all round.
    bool is_whole = false;
    Cubic cubic;
    /// On a track: how far from its start the feature starts, and its length.
    double along = 0;
    double length = 0;
    /// A circle that holds all of it.
    Vector2 middle = Vector2::Zero();
    double reach = 0;

    /// Of a curve: the stretch of x, from its start, in which it bulges toward its free side. An edge can rest on that.
    std::optional<Vector2> crest;

    [[nodiscard]] bool is_vertex() const { return kind == Kind::vertex; }
    /// A point or a corner.
    [[nodiscard]] bool is_sharp() const { return is_vertex() && radius == 0; }
    /// How far from its `centre` it can touch, as the vertex of a site.
    [[nodiscard]] double extent() const { return crest ? reach : radius; }
};

/// A place on a track.
struct TrackPlace {
    Vector2 at;
    Vector2 tangent;
    /// Positive in a valley.
    double curvature = 0;
    std::size_t feature = 0;
};

struct Outline {
    /// In the body's own axes, or in the room's for a track that no body carries.
    std::vector<Feature> features;

    [[nodiscard]] static Outline circle(const Vector2& centre, double radius);
    /// Of corners that go counter-clockwise. Two make a rod.
    [[nodiscard]] static Outline polygon(const std::vector<Vector2>& corners);

    [[nodiscard]] bool is_round() const { return features.front().is_whole; }
    /// The farthest that it reaches from the origin.
    [[nodiscard]] double reach() const;
    [[nodiscard]] Outline shifted(const Vector2& by) const;
    /// Of a track.
    [[nodiscard]] double length() const;
    [[nodiscard]] TrackPlace place_at(double along) const;
    /// It ends where it starts. A loop alone does not count, since its two ends pass each other.
    [[nodiscard]] bool is_closed() const;
};

/// Lays a track down piece by piece.
class TrackBuilder {
public:
    /// The heading is in degrees, as all angles here are.
    TrackBuilder(Vector2 start, double heading) : at_(std::move(start)), heading_(heading) {}

    void line(double length);
    /// Straight to a place, whatever the heading.
    void line_to(const Vector2& end);
    void arc(double angle, double radius);
    void turn(double angle) { heading_ += angle; }
    void loop(double radius);
    /// The natural cubic spline through these places, of which the first is the present one.
    void spline(const std::vector<Vector2>& places);

    /// With vertices at the ends and at the corners that stand out.
    [[nodiscard]] Outline finished() const;

private:
    [[nodiscard]] Vector2 tangent() const;
    void add(Feature piece);

    Vector2 at_;
    double heading_;
    std::vector<Feature> pieces_;
};

/// Joins a track's free end to another's free start in the same place. A corner that stands out is shared, half each. A
/// flat seam keeps its vertices, for a face to press on, unless both sides are alike.
void join_tracks(Outline& before, Outline& after, bool are_alike);
/// Whether two tracks have been joined, in either order, other than in a hollow corner.
[[nodiscard]] bool go_on_from_each_other(const Outline& one, const Outline& other);

}  // namespace spinlab::mechanism
