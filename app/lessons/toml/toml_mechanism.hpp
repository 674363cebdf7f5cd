#pragma once

// Copies a file's tables into the plain values of a mechanism. Only their shape is checked here.

#include "scenes/mechanisms/description/mechanism.hpp"

namespace spinlab {

class TomlValue;

[[nodiscard]] Field field_of(const TomlValue& value, int depth = 0);
/// That of a lesson or of a step.
[[nodiscard]] Mechanism mechanism_in(const TomlValue& file);

}  // namespace spinlab
