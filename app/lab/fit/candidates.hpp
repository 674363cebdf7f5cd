#pragma once

#include "app/lab/fit/optimum.hpp"

namespace spinlab {

/// A optimum for each of the recording's interpretations that fits about as well as the most credible one, in their
/// order. If none can be tried, such as a run of hours, the first one's error is thrown.
[[nodiscard]] std::vector<Optimum> credible_solutions(const FitRequest& request, const Progress& told);

/// The most natural of those that fit best. Another unit than the `given` one must halve the residuals to be believed.
[[nodiscard]] const Optimum& most_credible(const std::vector<Optimum>& optima, const Recording& given);

}  // namespace spinlab
