#pragma once

#include <string>
#include <string_view>

namespace spinlab::tables {

/// The text of a file, as `decoded_text` gives it. If it cannot be a table, an InputError says what it is instead.
[[nodiscard]] std::string table_text(std::string_view bytes, std::string_view file_name);

}  // namespace spinlab::tables
