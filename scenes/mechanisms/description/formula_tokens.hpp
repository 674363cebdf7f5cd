#pragma once

#include <string_view>
#include <vector>

namespace spinlab::mechanism {

inline constexpr std::size_t longest_formula = 2000;

[[nodiscard]] bool is_number_token(std::string_view token);
[[nodiscard]] bool is_name_token(std::string_view token);

/// Its numbers, names and signs, as views of the formula.
[[nodiscard]] std::vector<std::string_view> tokens_of(std::string_view formula);

}  // namespace spinlab::mechanism
