#pragma once

// Bodies that never meet are moved apart from each other, so that each takes its own steps and one at rest costs
// nothing. Which those are is found by trying: each group of linked bodies is moved alone, and groups that then come
// near each other are joined and moved again.

#include "mechanisms/motion/island.hpp"

namespace spinlab::mechanism {

/// Bodies that links or gates tie together, or that start near each other.
[[nodiscard]] std::vector<std::vector<int>> first_groups(const Assembly& assembly);

struct Motion {
    std::deque<Island> islands;
    double end = 0;
    /// Why the run had to stop early, or nothing.
    std::string failure;
};

[[nodiscard]] Motion simulate_islands(const Assembly& assembly, double duration, const std::stop_token& stop);

}  // namespace spinlab::mechanism
