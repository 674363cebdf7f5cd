#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/numerics/vectors.hpp"

namespace spinlab::grains {

struct Sphere {
    Vector3 centre = Vector3::Zero();
    double radius = 0;

    bool operator==(const Sphere&) const = default;
};

/// Spheres that move as one, in their own axes. In two dimensions they are discs, with z = 0.
struct Clump {
    int dimension = 3;
    std::vector<Sphere> spheres;

    /// The sphere nearest the origin, if it is under half as far as the next nearest. One sphere alone is no core.
    [[nodiscard]] std::optional<std::size_t> core() const;
    /// From the origin to the farthest point.
    [[nodiscard]] double reach() const;

    bool operator==(const Clump&) const = default;
};

/// Bumps whose tips lie on a sphere of `radius`, and whose centres lie on the core. With no bumps it is that sphere.
struct ClumpRecipe {
    int dimension = 3;
    double radius = 1;
    int bumps = 0;
    double bump_radius = 0.1;
    bool random = false;
    bool hollow = false;
    std::uint64_t seed = 0;
};

[[nodiscard]] Clump make_clump(const ClumpRecipe& recipe);

}  // namespace spinlab::grains
