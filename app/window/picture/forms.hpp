#pragma once

#include <memory>

#include "scenes/picture.hpp"

namespace spinlab::window {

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

[[nodiscard]] std::shared_ptr<const UnitMesh> unit_mesh(const Shape& shape);

/// A few points on a shape's outline, for keeping it in view.
void add_outline(const Shape& shape, std::vector<Vector3>& points);

}  // namespace spinlab::window
