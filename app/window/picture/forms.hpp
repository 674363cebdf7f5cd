#pragma once

#include "scenes/picture.hpp"

namespace spinlab::window {

/// A form's triangles, within the cube from −1/2 to 1/2.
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

[[nodiscard]] const UnitMesh& unit_mesh(Form form);

/// A few points on a shape's outline, for keeping it in view.
void add_outline(const Shape& shape, std::vector<Vector3>& points);

}  // namespace spinlab::window
