#pragma once

// The accessible surface: which points are neighbours, and how large it is.

#include <array>
#include <memory>
#include <span>

#include "engine/grains/directions.hpp"
#include "engine/numerics/parallel.hpp"

namespace spinlab::grains {

/// Its corners run anticlockwise, seen from outside.
using Triangle = std::array<std::uint32_t, 3>;
using Triangles = std::vector<Triangle>;

/// The Delaunay triangles of directions on the sphere: none for under four, and null if stopped. The last few are
/// remembered.
[[nodiscard]] std::shared_ptr<const Triangles> triangles_of(const Directions& directions, const Workers& workers);

/// Directions on the circle, in order of angle.
[[nodiscard]] std::vector<std::uint32_t> outline_of(const Directions& directions);

/// The area, or the perimeter, through the points at these separations. It spans those that have none. Empty if too
/// few points are left to enclose anything, or if stopped. `known` saves finding the triangles again.
[[nodiscard]] std::optional<double> accessible_area(const Directions& directions,
                                                    std::span<const std::optional<double>> separations,
                                                    const Workers& workers, const Triangles* known = nullptr);

}  // namespace spinlab::grains
