#pragma once

#include <functional>

#include "engine/motion/trajectory.hpp"

namespace spinlab::kit {

struct SignChanges {
    int count = 0;
    /// Of the first three, which is enough for a period.
    std::vector<double> times;

    /// The time from the first to the next in the same direction.
    [[nodiscard]] std::optional<double> period() const;
};

/// When a smooth value of the state passes from below −noise to above noise, or back.
[[nodiscard]] SignChanges sign_changes(const Trajectory& motion, const std::function<double(const State&)>& value,
                                       double noise);

/// The largest that a smooth value of the state becomes.
[[nodiscard]] double peak_of(const Trajectory& motion, const std::function<double(const State&)>& value);

}  // namespace spinlab::kit
