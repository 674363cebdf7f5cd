#pragma once

// The search is made on a sketch of a long recording. What it finds there is then refined on all points.

#include "app/lab/fit/optimum.hpp"

namespace spinlab {

/// A few hundred means of the points. Of many swings it holds only the first `swings`.
[[nodiscard]] Detail sketch_of(const Recording& recording, std::size_t swings);
/// The same optimum for the whole recording.
[[nodiscard]] Optimum refined(Optimum sketched, const Progress& progress);

}  // namespace spinlab
