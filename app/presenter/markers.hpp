#pragma once

#include "app/presenter/measured.hpp"
#include "app/presenter/shown_run.hpp"

namespace spinlab::presenter {

/// Where the measured body was, as far as the recording holds positions. What it does not hold is the model's.
[[nodiscard]] std::vector<Vector3> markers_of(const Measured& measured, const ShownRun& shown);

}  // namespace spinlab::presenter
