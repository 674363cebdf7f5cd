#pragma once

// A lesson's [clumps] table.

#include "app/lessons/toml/toml_value.hpp"
#include "scenes/grain.hpp"

namespace spinlab {

[[nodiscard]] OwnClumps read_clumps(const TomlValue& table, const Topic& topic);
[[nodiscard]] std::string clumps_section(const OwnClumps& clumps);

}  // namespace spinlab
