#pragma once

#include <span>

#include "scenes/mechanisms/description/mechanism.hpp"

namespace spinlab::mechanism {

/// For each time that a slider's name occurs among a formula's tokens, whether it stands in a product with the size of
/// its unit, as in `h / 100` or `0.01 * (h + 5)`. The factor may be one of the named `values`.
[[nodiscard]] std::vector<bool> own_conversions(std::span<const std::string_view> tokens, std::string_view slider,
                                                double unit_size, const Field& values);

}  // namespace spinlab::mechanism
