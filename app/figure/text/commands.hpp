#pragma once

#include <string>
#include <string_view>

namespace spinlab::figure {

/// The markup with signs in place of its commands for Greek letters, fractions and the like. Unknown ones stay.
[[nodiscard]] std::u32string without_commands(std::u32string_view typed);

}  // namespace spinlab::figure
