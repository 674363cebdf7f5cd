#pragma once

#include "scenes/run.hpp"
#include "tests/support/soak.hpp"

namespace spinlab::test {

/// The first fault of a mechanism's run in its energy, in an overlap or in its choice of contacts. Empty if it has
/// none.
[[nodiscard]] std::string fault_of_mechanism(const Run& run);
/// The same for its energy alone, which needs no knowledge of how the tracks lie.
[[nodiscard]] std::string energy_fault_of_mechanism(const Run& run);

/// As `ending_of`, without the names of bodies.
[[nodiscard]] std::string ending_of_mechanism(const Run& run);

/// One random mechanism for each seed from `first` up to, but without, `last`.
[[nodiscard]] SoakReport soak_mechanisms(std::int64_t first, std::int64_t last);

/// The lesson file that such a seed stands for.
[[nodiscard]] std::string random_mechanism_text(std::int64_t seed);

}  // namespace spinlab::test
