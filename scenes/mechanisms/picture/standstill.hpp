#pragma once

// What can be drawn of a mechanism without running it.

#include "scenes/mechanisms/picture/sketch.hpp"

namespace spinlab::mechanism {

/// As much of it as is in view.
void add_track(const Solid& track, int lane, const Eigen::AlignedBox2d& view, const Proportions& proportions,
               std::vector<Line>& lines);

/// The bodies and links as they start, with no forces but the applied ones. The parts may overlap or contradict each
/// other.
[[nodiscard]] Picture picture_at_start(const Assembly& assembly, const Proportions& proportions);

}  // namespace spinlab::mechanism
