#include "tests/support/all_pairs.hpp"

#include <cmath>

namespace spinlab::test {
namespace {

/// Calls `visit(i, j, from the central sphere to the tracer's, the sum of the radii)`.
void for_all_pairs(const grains::Experiment& problem, const grains::Probe& probe, double separation,
                   const auto& visit) {
    for (std::size_t j = 0; j < problem.tracer.spheres.size(); ++j) {
        const grains::Sphere& moved = problem.tracer.spheres[j];
        const Vector3 centre = probe.rotation * moved.centre + separation * probe.direction;
        for (std::size_t i = 0; i < problem.central.spheres.size(); ++i) {
            const grains::Sphere& still = problem.central.spheres[i];
            visit(i, j, Vector3(centre - still.centre), still.radius + moved.radius);
        }
    }
}

}  // namespace

AllPairs::AllPairs(const grains::Experiment& problem, const grains::Probe& probe) {
    for_all_pairs(problem, probe, 0, [&](std::size_t, std::size_t, const Vector3& offset, double radii) {
        const double distance = radii - problem.overlap;
        const double along = offset.dot(probe.direction);
        const double discriminant = distance * distance - (offset - along * probe.direction).squaredNorm();
        if (distance < 0 || discriminant < 0) return;
        if (const double root = std::sqrt(discriminant) - along; root > separation.value_or(0)) separation = root;
    });
    if (!separation) return;
    Vector3 total = Vector3::Zero();
    for_all_pairs(problem, probe, *separation, [&](std::size_t i, std::size_t j, const Vector3& offset, double radii) {
        if (offset.squaredNorm() >= radii * radii) return;
        const Vector3 force = (radii - offset.norm()) * offset.normalized();
        on_central.try_emplace(i, Vector3::Zero()).first->second -= force;
        on_tracer.try_emplace(j, Vector3::Zero()).first->second += force;
        total += force;
    });
    mu = across_over_along(total, probe.direction);
}

double deepest_overlap(const grains::Experiment& problem, const grains::Probe& probe) {
    double deepest = 0;
    for_all_pairs(problem, probe, probe.separation.value(),
                  [&](std::size_t, std::size_t, const Vector3& offset, double radii) {
                      deepest = std::max(deepest, radii - offset.norm());
                  });
    return deepest;
}

double across_over_along(const Vector3& force, const Vector3& direction) {
    return force.cross(direction).norm() / std::abs(force.dot(direction));
}

}  // namespace spinlab::test
