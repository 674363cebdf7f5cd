#pragma once

// The tables [sliders], [values] and [parts] of a lesson or of a step.

#include "scenes/mechanisms/mechanism_scene.hpp"

namespace spinlab {

class TomlValue;

/// Throws an InputError that names the file, the line and the part.
[[nodiscard]] std::shared_ptr<const MechanismScene> read_mechanism(const TomlValue& file, bool as_draft = false);

/// `owner` starts each header, as in "steps.".
[[nodiscard]] std::string mechanism_sections(const Mechanism& mechanism, std::string_view owner = {});

/// One value, as it stands after its equals sign.
[[nodiscard]] std::string field_text(const Field& field);
/// Throws an InputError.
[[nodiscard]] Field parse_field(std::string_view text);
/// The same for a whole file, as a table.
[[nodiscard]] Field parse_fields(std::string_view text);

}  // namespace spinlab
