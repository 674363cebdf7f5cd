#pragma once

#include "app/explore/sweeps/sweep.hpp"

namespace spinlab {

/// What a sweep's table cannot say: one sentence for each status but `ok`, and one for each kind of caveat. Each counts
/// its points and explains the first. They are for the command line, and so in English.
[[nodiscard]] std::vector<std::string> remarks_on(const Sweep& sweep, const SweepTally& tally);

}  // namespace spinlab
