#pragma once

// Bodies that are far apart are moved apart from each other, so that each takes its own steps and one at rest costs
// nothing. The island that lags most goes on by one leg at a time. Two that come near each other go on as one.

#include "scenes/mechanisms/motion/history.hpp"
#include "scenes/mechanisms/motion/island.hpp"
#include "scenes/mechanisms/motion/rehearsal.hpp"

namespace spinlab::mechanism {

inline constexpr std::size_t max_mechanism_steps = 5'000'000;

/// Bodies that links, gates or live formulas tie together, or that start near each other.
[[nodiscard]] std::vector<std::vector<int>> first_groups(const Assembly& assembly);

struct Motion {
    std::deque<Island> islands;
    History history;
    double end = 0;
    /// Why the run had to stop early, or nothing.
    std::string failure;
    std::int64_t effort = 0;
    /// They take the place of their namesakes in legs that come from an earlier run.
    std::vector<std::shared_ptr<const Link>> blows;

    [[nodiscard]] const std::shared_ptr<const Link>& present(const std::shared_ptr<const Link>& link) const;
    /// One for each island that there is at this time.
    [[nodiscard]] std::vector<std::shared_ptr<const LegRecord>> legs_at(double t) const;
};

/// The rehearsal must outlive the result. It gives the first legs, and gets those that a later run may take.
[[nodiscard]] Motion simulate_islands(Rehearsal& rehearsal, const std::stop_token& stop);

}  // namespace spinlab::mechanism
