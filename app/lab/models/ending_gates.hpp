#pragma once

#include "scenes/run.hpp"

namespace spinlab {

/// The same settings on a mechanism whose gates only take their times. Nothing, if none of them ends the run.
[[nodiscard]] std::optional<Settings> without_ending_gates(const Settings& settings);

}  // namespace spinlab
