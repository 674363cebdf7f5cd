#pragma once

// A lesson's [data] table: a whole recording, and the choices that lay it over the scene.

#include "app/lessons/recording/recording.hpp"
#include "app/lessons/toml/toml_value.hpp"

namespace spinlab {

[[nodiscard]] Recording read_recording(const TomlValue& table, const Topic& topic);
[[nodiscard]] std::string data_section(const Recording& recording, const Topic& topic);

}  // namespace spinlab
