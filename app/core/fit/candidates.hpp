#pragma once

#include "app/core/fit/solution.hpp"

namespace spinlab {

/// A solution for each of the recording's interpretations, in their order. One that cannot be tried, such as a run of
/// hours, is left out. If none can, the first one's error is thrown.
[[nodiscard]] std::vector<Solution> fit_each_interpretation(const FitRequest& request, const Progress& progress);

}  // namespace spinlab
