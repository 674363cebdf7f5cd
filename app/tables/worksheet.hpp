#pragma once

// One sheet of an .xlsx workbook.

#include "app/tables/archive.hpp"
#include "app/tables/book.hpp"
#include "app/tables/cell_format.hpp"

namespace spinlab::tables {

/// What the cells of all sheets refer to.
struct SharedParts {
    /// End to end, as the words of a column are.
    TableColumn strings;
    std::vector<CellFormat> formats;
    bool counts_from_1904 = false;
    /// The workbook asks a spreadsheet to work out its formulas, as scripts do that cannot.
    bool awaits_calculation = false;
};

[[nodiscard]] TableColumn strings_in(Archive& archive, const std::string& entry);
[[nodiscard]] std::vector<CellFormat> formats_in(Archive& archive, const std::string& entry);
/// A formula is never worked out: its cell has the value that was saved with it. `place` names the sheet in messages.
[[nodiscard]] SheetText read_worksheet(Archive& archive, const std::string& entry, const SharedParts& shared,
                                       std::string_view place);

}  // namespace spinlab::tables
