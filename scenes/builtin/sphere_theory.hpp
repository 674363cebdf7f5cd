#pragma once

#include "scenes/kit/model_run.hpp"

namespace spinlab {

/// `roll_time` is when the rolling that lasts to the end began.
[[nodiscard]] std::vector<Prediction> sphere_theory(const kit::ModelRun& run, std::optional<double> roll_time);

}  // namespace spinlab
