#pragma once

#include "app/window/state/measured.hpp"
#include "app/window/state/shown_run.hpp"

namespace spinlab::window {

/// Where the measured body was, as far as the recording holds positions. What it does not hold is the model's.
[[nodiscard]] std::vector<Vector3> markers_of(const Measured& measured, const ShownRun& shown);

}  // namespace spinlab::window
