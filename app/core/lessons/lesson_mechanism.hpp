#pragma once

// The tables [sliders], [values] and [parts] of a lesson.

#include "app/core/toml/toml_value.hpp"
#include "mechanisms/mechanism_scene.hpp"

namespace spinlab {

/// Throws an InputError that names the file, the line and the part.
[[nodiscard]] std::shared_ptr<const MechanismScene> read_mechanism(const TomlValue& file);

[[nodiscard]] std::string mechanism_sections(const Mechanism& mechanism);

}  // namespace spinlab
