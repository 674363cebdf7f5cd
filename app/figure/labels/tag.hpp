#pragma once

#include "app/figure/art/arrows.hpp"

namespace spinlab::figure {

/// Something that is to be labelled, at one time.
struct Tag {
    struct Anchor {
        Point at = Point::Zero();
        /// A unit vector. The label's sides are counted from it, so that it turns with its owner.
        Vector2 way = -Vector2::UnitY();
    };
    enum class Kind : std::uint8_t { point, arrow, body };

    std::string id;
    std::string part;
    std::string text;
    /// It follows the text where there is room.
    std::string value;
    Rgba colour = 0;
    double size = 0;
    Kind kind = Kind::point;
    /// The first is the best. An arrow also has its middle and its tail.
    std::array<Anchor, 3> anchors;
    /// Of a body: how far it reaches from the anchor.
    Vector2 reach = Vector2::Zero();
    /// Its arrow does not show how large it is.
    bool needs_value = false;
};

/// One of the places that a label can have beside its owner.
struct Stance {
    /// Counts the entries of `stance_costs`.
    std::size_t place = 0;
    bool has_value = false;

    bool operator==(const Stance&) const = default;
};

/// Where a label stands.
struct Placement {
    Box box;
    /// The point that it names.
    Point owner = Point::Zero();
    /// A label that stands off has a line from here.
    std::optional<Point> leader;
    /// The tag's own, which action and reaction share.
    std::string_view text;
};

/// How unwelcome each place is for a tag of this kind, from the best to the worst. An impossible one costs infinity.
[[nodiscard]] std::span<const double> stance_costs(Tag::Kind kind);
/// For a text of this width. It moves smoothly with the tag, and stays in the area.
[[nodiscard]] Placement placement_of(const Tag& tag, std::size_t place, double width, const Box& area);

[[nodiscard]] Tag tag_of(const PlacedArrow& placed, const Theme& theme, double size);
/// It stands to this side of the point, or above it.
[[nodiscard]] Tag tag_at(const Point& at, const Vector2& side, std::string text, Rgba colour, double size);

}  // namespace spinlab::figure
