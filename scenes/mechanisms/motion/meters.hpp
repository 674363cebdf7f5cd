#pragma once

#include "scenes/mechanisms/motion/islands.hpp"
#include "scenes/mechanisms/motion/metering.hpp"

namespace spinlab::mechanism {

/// Of a run that ends at this time. It goes step by step, since a column is smooth within each.
[[nodiscard]] MeterReading read_meter(const Assembly& assembly, const Motion& motion, const Meter& meter, double end);

}  // namespace spinlab::mechanism
