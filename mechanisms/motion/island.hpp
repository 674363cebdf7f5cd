#pragma once

#include <stop_token>

#include "mechanisms/motion/history.hpp"

namespace spinlab::mechanism {

/// The motion of some bodies, found as if there were no others.
struct Island {
    /// In rising order.
    std::vector<int> bodies;
    std::deque<LegTrajectory> legs;
    History history;
    /// Its gates' events, and the end of a link.
    std::vector<Event> events;
    /// How far it was asked to go, and how far it is good for. It may have gone a little further.
    double horizon = 0;
    double end = 0;
    /// It ends the run, at a gate or for this reason.
    bool ends_run = false;
    std::string failure;
    /// The body whose motion nothing determines, if that is the failure.
    std::optional<int> undetermined;

    [[nodiscard]] const LegTrajectory& leg_at(double t) const;
    [[nodiscard]] std::size_t step_count() const;
};

/// A massless body among these whose first motion nothing determines.
[[nodiscard]] std::optional<int> undetermined_at_start(const Assembly& assembly, std::vector<int> bodies);

[[nodiscard]] Island simulate_island(const Assembly& assembly, std::vector<int> bodies, double horizon,
                                     const std::stop_token& stop);

}  // namespace spinlab::mechanism
