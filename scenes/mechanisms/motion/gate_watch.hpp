#pragma once

#include <functional>

#include "scenes/mechanisms/motion/leg_model.hpp"

namespace spinlab::mechanism {

/// Counts the crossings of a gate's column, step by step.
class GateWatch {
public:
    /// `size` is a typical one for the column. A value that is within rounding of the gate's is on neither side.
    GateWatch(const Gate& gate, double size) : gate_(&gate), size_(std::max(size, std::abs(gate.value))) {}

    [[nodiscard]] const Gate& gate() const { return *gate_; }
    [[nodiscard]] double size() const { return size_; }
    /// When it fired.
    [[nodiscard]] std::optional<double> time() const { return time_; }
    /// Follows the column, by offset, through the step that starts at `t`. It is not a number where it has no value.
    void follow(const std::function<double(double)>& column, double t, double reach);

private:
    const Gate* gate_;
    double size_;
    /// The sign of the last clear distance from the gate's value, or 0.
    double side_ = 0;
    int count_ = 0;
    std::optional<double> time_;
};

/// For the gates on columns of this island, which has yet to start.
[[nodiscard]] std::vector<GateWatch> watches_for(const Assembly& assembly, const Situation& situation);

/// Follows them all through the step that starts at `t`. False if one ends the run.
bool follow_gates(std::span<GateWatch> gates, const LegModel& model,
                  const std::function<LegSnapshot(double offset, bool with_forces)>& snapshot, double t, double reach);

}  // namespace spinlab::mechanism
