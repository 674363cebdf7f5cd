#pragma once

#include "scenes/language/input_error.hpp"
#include "scenes/mechanisms/description/expression.hpp"
#include "scenes/scene.hpp"

namespace spinlab {

inline constexpr std::size_t most_plotted_formulas = 12;

/// Of a scene's columns and settings, and of a mechanism's values. Throws an InputError that says what is wrong with
/// it.
[[nodiscard]] mechanism::Expression formula_of_columns(const std::string& text, const Settings& settings);
/// Empty where it has no finite value.
[[nodiscard]] Cell value_in_row(const mechanism::Expression& formula, std::span<const Cell> row);

}  // namespace spinlab
