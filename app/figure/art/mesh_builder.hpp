#pragma once

#include "app/figure/page/figure.hpp"

namespace spinlab::figure {

/// How a line is drawn. Its width is in pixels, so that it is as clear at any zoom.
struct Stroke {
    Rgba colour = 0;
    double width = 1;
    bool in_front = false;
    /// A ribbon that faces the camera, in place of a tube.
    bool flat = false;
};

/// Turns shapes and lines into the triangles of one view.
class MeshBuilder {
public:
    MeshBuilder(const Lens& lens, const Theme& theme) : lens_(lens), theme_(theme) {}

    /// Comes before any shadow. Ground with no size fades away beyond `reach` from `middle`.
    void ground(const Ground& ground, double spacing, const Vector3& middle, double reach);
    void shadow(const Shape& shape);
    void shape(const Shape& shape, double opacity = 1);
    void line(std::span<const Vector3> points, const Stroke& stroke);
    void dashed_line(std::span<const Vector3> points, const Stroke& stroke);
    /// One at each point, as wide as the stroke, unless another all but covers it.
    void dots(std::span<const Vector3> points, const Stroke& stroke);
    /// The near half of a sphere, no finer than its size on the screen needs. A `flat` one stands for a disc.
    void dome(const Vector3& centre, double radius, Rgba colour, bool flat);
    /// Only lightly shaded, so that its colours can be read off a legend.
    void surface(std::span<const Vector3> points, std::span<const Rgba> colours,
                 std::span<const std::array<std::uint32_t, 3>> triangles);

    [[nodiscard]] SolidView finish();

private:
    std::uint32_t add(const Vector3& position, const Vector3& normal, Rgba colour, bool in_front = false);
    void add_on_ground(const Vector2& place, double lift, Rgba colour);
    /// A round section of a tube, joined to the one before it if `joined`.
    void add_hoop(const Vector3& centre, const Vector3& along, double radius, const Stroke& stroke, bool joined);
    /// Two corners of a ribbon or a dot, either side of `centre`.
    void add_rung(const Vector3& centre, const Vector3& side, const Stroke& stroke, bool joined);
    void add_ribbon(std::span<const Vector3> points, const Stroke& stroke);
    [[nodiscard]] Vector3 toward_light() const;
    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(mesh_.vertices.size()); }

    Lens lens_;
    Theme theme_;
    Mesh mesh_;
    std::optional<Ground> ground_;
    double spacing_ = 1;
    /// A whole number of squares near the camera's target, which keeps grid coordinates small.
    Vector2 grid_origin_ = Vector2::Zero();
    Vector3 hoop_side_ = Vector3::UnitZ();
};

}  // namespace spinlab::figure
