#pragma once

// A variable is what a sweep varies or a search solves for: a setting, or the duration.

#include "scenes/scene.hpp"

namespace spinlab {

/// Throws an InputError if the scene has none of that name.
[[nodiscard]] const Setting& variable_named(const Scene& scene, std::string_view typed);
[[nodiscard]] bool is_duration(const Setting& variable);
void set_variable(Settings& settings, const Setting& variable, double value);

}  // namespace spinlab
