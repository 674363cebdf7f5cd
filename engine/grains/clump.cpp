#include "engine/grains/clump.hpp"

#include <algorithm>
#include <limits>

#include "engine/grains/directions.hpp"

namespace spinlab::grains {

std::optional<std::size_t> Clump::core() const {
    if (spheres.size() < 2) return std::nullopt;
    std::size_t nearest = 0;
    double least = std::numeric_limits<double>::infinity();
    double next = least;
    for (std::size_t i = 0; i < spheres.size(); ++i) {
        const double distance = spheres[i].centre.norm();
        next = std::min(next, std::max(least, distance));
        if (distance < least) nearest = i;
        least = std::min(least, distance);
    }
    return least < next / 2 ? std::optional(nearest) : std::nullopt;
}

double Clump::reach() const {
    double farthest = 0;
    for (const Sphere& sphere : spheres) farthest = std::max(farthest, sphere.centre.norm() + sphere.radius);
    return farthest;
}

Clump make_clump(const ClumpRecipe& recipe) {
    if (recipe.bumps == 0) return {recipe.dimension, {{Vector3::Zero(), recipe.radius}}};
    const double core_radius = recipe.radius - recipe.bump_radius;
    const Directions places{recipe.dimension, recipe.bumps, recipe.random, recipe.seed, Purpose::bump};
    Clump clump{recipe.dimension, {}};
    if (!recipe.hollow) clump.spheres.push_back({Vector3::Zero(), core_radius});
    for (int i = 0; i < recipe.bumps; ++i) clump.spheres.push_back({core_radius * places[i], recipe.bump_radius});
    return clump;
}

}  // namespace spinlab::grains
