#pragma once

// Within one step a column is smooth, so a polynomial follows it to its last digits. That gives its integral, and the
// times of its peaks as the roots of its slope.

#include "scenes/mechanisms/motion/islands.hpp"

namespace spinlab::mechanism {

struct MeterReading {
    Cell value;
    /// Of a maximum or a minimum.
    Cell time;
};

/// Of a run that ends at this time.
[[nodiscard]] MeterReading read_meter(const Assembly& assembly, const Motion& motion, const Meter& meter, double end);

}  // namespace spinlab::mechanism
