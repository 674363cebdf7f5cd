#pragma once

#include <string>
#include "scenes/picture.hpp"

namespace spinlab::figure {

/// With its unit and a true minus sign. Radians become degrees.
[[nodiscard]] std::string shown_number(double value, std::string_view unit, int digits = 3);
[[nodiscard]] std::string_view unit_of(Quantity quantity);
/// The smallest of 1, 2 and 5 times a power of ten that is at least this.
[[nodiscard]] double round_step(double at_least);

}  // namespace spinlab::figure
