#pragma once

// The tables [sliders], [values] and [parts] of a lesson or of a step.

#include "app/core/toml/toml_value.hpp"
#include "mechanisms/mechanism_scene.hpp"

namespace spinlab {

/// Throws an InputError that names the file, the line and the part.
[[nodiscard]] std::shared_ptr<const MechanismScene> read_mechanism(const TomlValue& file);

/// `owner` starts each header, as in "steps.".
[[nodiscard]] std::string mechanism_sections(const Mechanism& mechanism, std::string_view owner = {});

}  // namespace spinlab
