#pragma once

#include "scenes/run.hpp"
#include "tests/support/soak.hpp"

namespace spinlab::test {

/// The first fault of a mechanism's run in its energy, in an overlap, in the order of its approximate stretches or in
/// stopping early. Empty if it has none.
[[nodiscard]] std::string fault_of_mechanism(const Run& run);
/// The same for its energy alone, which needs no knowledge of how the tracks lie.
[[nodiscard]] std::string energy_fault_of_mechanism(const Run& run);

/// As `ending_of`, without the names of parts.
[[nodiscard]] std::string ending_of_mechanism(const Run& run);
/// Counts that ending, and besides whether the run has an approximate stretch.
void count_ending(const Run& run, SoakReport& report);

// One random mechanism, or crowd, for each seed from `first` up to, but without, `last`.
[[nodiscard]] SoakReport soak_mechanisms(std::int64_t first, std::int64_t last);
[[nodiscard]] SoakReport soak_crowds(std::int64_t first, std::int64_t last);

// The lesson file that such a seed stands for.
[[nodiscard]] std::string random_mechanism_text(std::int64_t seed);
[[nodiscard]] std::string random_crowd_text(std::int64_t seed);

}  // namespace spinlab::test
