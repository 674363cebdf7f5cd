#pragma once

#include "app/core/fit/solution.hpp"

namespace spinlab {

/// All that a report says about the solution that was chosen for this request.
[[nodiscard]] FitResult result_of(const Solution& solution, const FitRequest& request);

}  // namespace spinlab
