#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace spinlab {

inline constexpr std::string_view utf8_bom = "\xef\xbb\xbf";

/// The text of a file as UTF-8, with no byte-order mark and every line ended by \n alone. It takes UTF-8 and UTF-16,
/// and reads what is neither as Windows-1252. Nothing, if the bytes are not text.
[[nodiscard]] std::optional<std::string> decoded_text(std::string_view bytes);

}  // namespace spinlab
