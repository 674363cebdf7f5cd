#pragma once

#include <cstdint>

#include "tests/support/small_case.hpp"

namespace spinlab::test {

/// A case in which the question is which contacts hold, slip or open. Successive seeds take the kinds in turn.
[[nodiscard]] SmallCase random_small_case(std::uint64_t seed);

}  // namespace spinlab::test
