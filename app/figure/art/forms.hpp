#pragma once

#include <memory>

#include <span>
#include "scenes/picture.hpp"

namespace spinlab::figure {

/// A shape's triangles, before they are multiplied by its size.
struct UnitMesh {
    struct Corner {
        Vector3 position;
        Vector3 normal;
        /// The colour of a patch, where it is not the shape's own.
        std::optional<Colour> patch;
    };
    std::vector<Corner> corners;
    std::vector<std::uint32_t> indices;
};

/// The corners in x and z, counter-clockwise, of a form that is drawn out along y. A round one has none.
[[nodiscard]] std::span<const Vector2> profile_of(const Shape& shape);
[[nodiscard]] std::shared_ptr<const UnitMesh> unit_mesh(const Shape& shape);

/// A few points on a shape's outline, for keeping it in view.
void add_outline(const Shape& shape, std::vector<Vector3>& points);

}  // namespace spinlab::figure
