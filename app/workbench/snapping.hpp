#pragma once

// From a place under the pointer to the exact place that is meant.

#include "app/workbench/silhouettes.hpp"

namespace spinlab::workbench {

using Segment = std::array<Vector2, 2>;

struct Spot {
    Vector2 at = Vector2::Zero();
    /// It lies on a centre, an end or a corner, and not merely on a line or the grid.
    bool is_landmark = false;
    /// The lines that it has snapped to, for showing.
    std::vector<Segment> guides;
};

/// A place snaps to the nearest landmark, or else to where two lines cross, or to one line or rim, or to the grid.
class Snapper {
public:
    explicit Snapper(const Scale& scale) : scale_(scale) {}

    /// The centres, ends, corners, edges and rims of all but these parts.
    void add_parts(const Draft& draft, const Names& ignored = {});
    /// The places of a body's middle at which it would just touch the others. `corners` count from its middle.
    void add_contacts(const Draft& draft, const Names& ignored, const Polyline& corners, double radius);
    /// The places at which a rope's end or a pulley of this radius would make a rope plumb, level, or parallel to a
    /// slope.
    void add_rope_lines(const Draft& draft, const Names& ignored, double radius);
    /// Directions from here at multiples of 15°.
    void add_round_angles(const Vector2& origin) { origin_ = origin; }
    /// Lengths along it count from `origin`.
    void add_line(const Vector2& origin, const Vector2& direction, Range extent = {-1e9, 1e9});

    [[nodiscard]] Spot operator()(const Vector2& pointer) const;

private:
    struct Ruler {
        Vector2 origin;
        Vector2 direction;
        Range extent;
        /// It catches the pointer from this many times as far as others do.
        double pull = 1;

        [[nodiscard]] double distance_to(const Vector2& point) const;
    };
    struct Rim {
        Vector2 centre;
        double radius = 0;
    };

    void add_edge(const Vector2& from, const Vector2& to, double offset = 0, double overhang = 0);
    void add_body(const Draft& draft, const Solid& solid);
    [[nodiscard]] std::vector<Ruler> rulers_near(const Vector2& pointer) const;
    [[nodiscard]] Vector2 along(const Ruler& ruler, const Vector2& pointer) const;

    Scale scale_;
    Polyline landmarks_;
    std::vector<Ruler> rulers_;
    std::vector<Rim> rims_;
    std::optional<Vector2> origin_;
};

/// Where a body that can stand on something would do so.
struct Seat {
    /// A track, or a block or a plate with the number of its side.
    std::string base;
    double along = 0;
    std::optional<std::size_t> side;
};

/// `heights` are those of its middle that count as standing on a track or a side. It stands on none of the `ignored`.
[[nodiscard]] std::optional<Seat> seat_near(const Draft& draft, const Vector2& middle, Range heights,
                                            const Scale& scale, const Names& ignored = {});

/// Such as "0.3 m along beam", if the place is on a rod.
[[nodiscard]] std::string reading_on_rod(const Draft& draft, const Vector2& place);

/// The end of a rope, a spring or a force that the pointer means. In the room it lines up with its `neighbour`.
struct SnappedEnd {
    End end;
    std::vector<Segment> guides;
};
[[nodiscard]] SnappedEnd end_near(const Draft& draft, const Vector2& pointer, const Scale& scale,
                                  const std::optional<End>& neighbour = {}, const Names& ignored = {});

}  // namespace spinlab::workbench
