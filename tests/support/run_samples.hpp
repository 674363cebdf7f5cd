#pragma once

// When a mechanism's run is looked at, and where its bodies are then.

#include "scenes/mechanisms/assembly/assembly.hpp"
#include "scenes/run.hpp"

namespace spinlab::test {

/// Of a mechanism's run.
[[nodiscard]] const mechanism::Assembly& assembly_of(const Run& motion);

/// Whether an `approximate` has happened by then, and its `exact` has not.
[[nodiscard]] bool is_approximate_at(const Run& motion, double t);

/// In order: evenly spread, at both sides of some events and of every release, and within approximate stretches.
[[nodiscard]] std::vector<double> sample_times(const Run& motion);

/// By the bodies' numbers, as the columns give them.
[[nodiscard]] std::vector<mechanism::Placement> placements_at(const Run& motion, double t);

}  // namespace spinlab::test
