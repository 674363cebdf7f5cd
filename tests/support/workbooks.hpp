#pragma once

#include <string>
#include <utility>
#include <vector>

namespace spinlab::test {

/// Names, each with its content.
using NamedTexts = std::vector<std::pair<std::string, std::string>>;

/// The bytes of a zip file.
[[nodiscard]] std::string zip_of(const NamedTexts& entries);
/// The bytes of an .xlsx workbook. Each sheet is given by the XML of its rows.
[[nodiscard]] std::string workbook_of(const NamedTexts& sheets);
/// That XML for a table with commas between its cells.
[[nodiscard]] std::string sheet_rows(const std::string& table);

}  // namespace spinlab::test
