#pragma once

#include "scenes/mechanisms/motion/leg_model.hpp"

namespace spinlab::mechanism {

/// Says which motors work against what, when the rows cannot all be obeyed. Those rows bear forces far above any
/// others. `powers` are those of the rows' forces at their typical rates. Empty if no motor is to blame.
[[nodiscard]] std::string blame_for_jam(const LegModel& model, const Eigen::VectorXd& powers);

}  // namespace spinlab::mechanism
