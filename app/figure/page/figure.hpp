#pragma once

#include "app/figure/page/lens.hpp"
#include "app/figure/page/mesh.hpp"
#include "app/figure/page/theme.hpp"

namespace spinlab::figure {

struct Path {
    enum class Style : std::uint8_t { open, closed, dots };

    Polyline points;
    Rgba stroke = 0;
    double width = 1;
    Style style = Style::open;
    Rgba fill = 0;
    /// The length of a dash, if it has any. A gap is half as long.
    double dash = 0;
};

struct Text {
    std::string markup;
    /// It is as wide as the text, and `text_height` times its size high.
    Box box;
    double size = 0;
    Rgba colour = 0;
    /// Keeps it readable over triangles.
    Rgba halo = 0;
};

struct Item {
    enum class Role : std::uint8_t {
        /// What a label may stand on, such as a grid.
        backdrop,
        /// A track or a ghost. It leaves a gap for a label that cannot keep off it.
        trail,
        /// An outline, a rope or a line of construction.
        ink,
        arrow,
        label,
        /// The heading, the legend, the equations and the like.
        note
    };

    Role role = Role::ink;
    std::vector<Path> paths;
    std::optional<Text> text;
    /// The name of the body that it shows or acts on, if any.
    std::string part;
    /// Of an arrow or a label: it is the same at every time of a run.
    std::string id;
    /// Of an arrow.
    std::string symbol;
    Quantity quantity = Quantity::force;
    /// Of a label: it has found no place near its owner that is clear of ink, so that ink leaves a gap for it.
    bool parts_ink = false;
};

/// Triangles, with the camera and the light that go with them.
struct SolidView {
    Box place;
    Eigen::Matrix4f to_clip;
    Eigen::Vector3f eye;
    Eigen::Vector3f toward_light;
    Mesh mesh;
};

/// All that a front end paints: the backdrop, then the solid views, and then the items in order.
struct Figure {
    /// The part whose outline holds the point. Where several do, the smallest could not be reached elsewhere.
    [[nodiscard]] std::string part_at(const Point& point) const;

    Vector2 size;
    Theme theme;
    /// That of the whole scene.
    Lens lens;
    std::vector<SolidView> solids;
    std::vector<Item> items;
};

[[nodiscard]] Item note_at(const Point& top_left, std::string markup, double size, Rgba colour);
/// Its middle is on this point.
[[nodiscard]] Item note_about(const Point& centre, std::string markup, double size, Rgba colour);
[[nodiscard]] Item note_box(const Box& box, Rgba fill, Rgba stroke = 0, double width = 1);
/// Cuts off what lies outside.
void crop(Item& item, const Box& box);
/// Takes out the strokes that lie inside, and says whether there were any.
bool leave_gap(Item& item, const Box& box);

}  // namespace spinlab::figure
