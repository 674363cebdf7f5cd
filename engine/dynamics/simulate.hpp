#pragma once

#include <stop_token>

#include "engine/dynamics/trajectory.hpp"

namespace spinlab {

/// Finds the motion from t = 0. If it cannot go on, the trajectory says why and holds all that came before.
[[nodiscard]] Trajectory simulate(std::shared_ptr<const Model> model, double duration,
                                  const std::stop_token& stop = {});

}  // namespace spinlab
