#pragma once

// The last bit of std::sin and its kin differs between systems, and even between processors. A run would carry that
// into every later number, so it uses these. They need only arithmetic, which is rounded alike everywhere.

#include "engine/numerics/vectors.hpp"

namespace spinlab {

/// The cosine and the sine, each within one unit of the last place.
[[nodiscard]] Vector2 direction_at(double angle);
[[nodiscard]] inline double cosine_of(double angle) { return direction_at(angle).x(); }
[[nodiscard]] inline double sine_of(double angle) { return direction_at(angle).y(); }

/// As std::atan2, within two units of the last place.
[[nodiscard]] double arctangent(double y, double x);
[[nodiscard]] double arcsine(double sine);
[[nodiscard]] double arccosine(double cosine);

}  // namespace spinlab
