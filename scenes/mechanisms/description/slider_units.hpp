#pragma once

#include "scenes/scene.hpp"

namespace spinlab::mechanism {

/// What one of the slider's unit is in a formula, which works in SI units with angles in degrees. A unit that is not
/// known is only a caption, and gives 1.
[[nodiscard]] double unit_size_of(const Setting& slider);

}  // namespace spinlab::mechanism
