#pragma once

#include "app/lab/fit/fit.hpp"

namespace spinlab {

/// The acceleration or α that each match shows with no model at all, as far as it is a place or a rate that moves one
/// way.
[[nodiscard]] std::vector<Estimate> accelerations_in(const Recording& recording);

}  // namespace spinlab
