#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace spinlab::figure {

struct Vertex {
    std::array<float, 3> position{};
    /// A unit vector, or zero for a surface that shows its colour unlit.
    std::array<float, 3> normal{};
    /// Grid lines are drawn where either coordinate is a whole number.
    std::array<float, 2> grid{0.5F, 0.5F};
    /// Red, green, blue and opacity.
    std::array<std::uint8_t, 4> colour{};
    /// 1 puts the triangle in front of all those with 0, however far away it is.
    float in_front = 0;
};

/// Triangles in world axes. They are drawn in order, so translucent ones go last.
struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
};

}  // namespace spinlab::figure
