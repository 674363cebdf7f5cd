#pragma once

// toml++ has no limit on what it builds. It takes some 200 bytes for each key or value, and it recurses once for each
// dot of a key, so a file far below the limit in bytes could exhaust the memory or the stack. A lower limit in bytes
// would not do, because a recording fills a lesson with quoted text, which costs the parser next to nothing.

#include <cstddef>
#include <string_view>

namespace spinlab {

/// This is enough for two of the largest clumps.
inline constexpr std::size_t most_toml_values = 2'000'000;

[[nodiscard]] bool has_too_many_values(std::string_view text);
/// Throws an InputError if the text has too many values, or far more or deeper keys than any lesson has.
void require_parsable_size(std::string_view text, std::string_view file_name);

}  // namespace spinlab
