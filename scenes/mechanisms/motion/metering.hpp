#pragma once

// Where a quantity is smooth, a polynomial follows it to its last digits. That gives its integral, and the times of its
// peaks as the roots of its slope.

#include <functional>

#include "engine/numerics/chebyshev.hpp"
#include "scenes/mechanisms/assembly/assembly.hpp"
#include "scenes/mechanisms/motion/peaks.hpp"

namespace spinlab::mechanism {

/// It is not a number where it has no value.
using ValueOfTime = std::function<double(double t)>;

struct SmoothPiece {
    double from = 0;
    double to = 0;
    std::array<double, Chebyshev::degree + 1> samples{};
    Chebyshev sum;
    /// Otherwise it is the instant of a jump or a kink.
    bool is_smooth = false;
};

/// Halves a stretch of time until the quantity is smooth in each piece, and visits those in order. What happens at `to`
/// itself is left out. `size` is a typical one for the quantity.
void for_smooth_pieces(const ValueOfTime& value, double from, double to, double size,
                       const std::function<void(const SmoothPiece&)>& visit);

struct MeterReading {
    Cell value;
    /// Of a maximum or a minimum, or of a period's first maximum.
    Cell time;
};

/// Takes one reading of a quantity, stretch by stretch.
class Metering {
public:
    Metering(Meter::Reading reads, const ValueOfTime& value);

    /// What is far smaller than this counts as noise.
    void expect_size(double size) { size_ = std::max(size_, size); }
    void follow(double from, double to);
    [[nodiscard]] MeterReading finish(double end);

private:
    [[nodiscard]] double noise() const;
    void add_point(double t, double value, bool is_summit);
    void add(const SmoothPiece& piece);
    void add_turns(const SmoothPiece& piece);

    Meter::Reading reads_;
    double sign_;
    ValueOfTime value_;
    double size_ = 0;
    Peaks peaks_;
    double last_value_ = std::nan("");
    int jumps_ = 0;
    /// Over the times at which it has a value.
    double integral_ = 0;
    double duration_ = 0;
};

}  // namespace spinlab::mechanism
