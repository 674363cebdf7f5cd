#pragma once

#include <map>

#include "engine/grains/probe.hpp"

namespace spinlab::test {

/// The probe's definition as plain loops over every pair, in the central clump's axes. Of the probe, only its direction
/// and rotation are read.
struct AllPairs {
    AllPairs(const grains::Experiment& problem, const grains::Probe& probe);

    std::optional<double> separation;
    double mu = 0;
    /// The force on each loaded sphere.
    std::map<std::size_t, Vector3> on_central;
    std::map<std::size_t, Vector3> on_tracer;
};

/// With the tracer where the probe reports it.
[[nodiscard]] double deepest_overlap(const grains::Experiment& problem, const grains::Probe& probe);
[[nodiscard]] double across_over_along(const Vector3& force, const Vector3& direction);

}  // namespace spinlab::test
