#pragma once

// The search is made on a sketch of a long recording. What it finds there is then refined on all points.

#include "app/core/fit/solution.hpp"

namespace spinlab {

/// A few hundred means of the points. Of many swings it holds only the first `swings`.
[[nodiscard]] Detail sketch_of(const Recording& recording, std::size_t swings);
/// The same solution for the whole recording.
[[nodiscard]] Solution refined(Solution sketched, const Progress& progress);

}  // namespace spinlab
