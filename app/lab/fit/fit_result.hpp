#pragma once

#include "app/lab/fit/optimum.hpp"

namespace spinlab {

/// All that a report says about the optimum that was chosen for this request.
[[nodiscard]] FitResult result_of(const Optimum& optimum, const FitRequest& request);

}  // namespace spinlab
