#pragma once

// Like those of trigonometry.hpp, these need only arithmetic, and so give the same bits on every system.

namespace spinlab {

/// Each is within two units of the last place.
[[nodiscard]] double exponential(double exponent);
[[nodiscard]] double logarithm(double value);
/// As std::pow, to about 14 digits. Small whole and half exponents do better.
[[nodiscard]] double power_of(double base, double exponent);
/// As std::expm1, for an exponent that is not negative, to about 14 digits.
[[nodiscard]] double exponential_minus_one(double exponent);

}  // namespace spinlab
