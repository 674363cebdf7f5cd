#pragma once

#include <string>
#include <string_view>

namespace spinlab::tables {

/// Whether it is a zip file that may hold tables, as an .xlsx workbook is.
[[nodiscard]] bool is_archive(std::string_view bytes, std::string_view file_name);
/// Whether it may be an .xls workbook. An encrypted .xlsx starts alike.
[[nodiscard]] bool is_old_workbook(std::string_view bytes);
/// Throws an InputError that says what the file is instead of a table.
[[noreturn]] void refuse_kind(std::string_view bytes, std::string_view file_name);

/// The text of a file, as `decoded_text` gives it. If it cannot be a table, an InputError says what it is instead.
[[nodiscard]] std::string table_text(std::string_view bytes, std::string_view file_name);

}  // namespace spinlab::tables
