#pragma once

#include "scenes/run.hpp"

namespace spinlab::test {

/// The first overlap in a mechanism's run that the rules do not excuse, or nothing. The tracks must lie as the random
/// mechanisms have them: straight pieces near y = 0, and at most one other track far below.
[[nodiscard]] std::string overlap_fault(const Run& motion);

}  // namespace spinlab::test
