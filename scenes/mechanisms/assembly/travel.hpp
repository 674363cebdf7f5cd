#pragma once

#include <limits>

namespace spinlab::mechanism {

/// A distance or an angle, with its first two derivatives.
struct Travel {
    double value = 0;
    double rate = 0;
    double acceleration = 0;

    void operator+=(const Travel& other) {
        value += other.value;
        rate += other.rate;
        acceleration += other.acceleration;
    }
};

inline constexpr double never = std::numeric_limits<double>::infinity();

}  // namespace spinlab::mechanism
