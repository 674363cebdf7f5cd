#pragma once

// One sheet of an .xlsx workbook, turned into text so that it is understood just as a CSV file is.

#include "app/core/tables/table.hpp"
#include "app/core/workbooks/archive.hpp"

namespace spinlab::tables {

/// A spreadsheet keeps dates and times as numbers of days, and only a cell's format tells them from other numbers.
struct CellFormat {
    bool shows_date = false;
    bool shows_time = false;
};

/// What the cells of all sheets refer to by number.
struct SharedParts {
    /// End to end, as the words of a column are.
    TableColumn strings;
    std::vector<CellFormat> formats;
};

struct SheetText {
    /// Line n is row n.
    std::string text;
    /// If it is known.
    std::optional<Separator> separator;
    std::vector<std::string> notes;
};

/// The name of an entry that the workbook does not have is empty.
[[nodiscard]] SharedParts read_shared_parts(Archive& archive, const std::string& strings, const std::string& styles);
/// A formula is never worked out: its cell has the value that was saved with it. `place` names the sheet in messages.
[[nodiscard]] SheetText read_worksheet(Archive& archive, const std::string& entry, const SharedParts& shared,
                                       std::string_view place);

}  // namespace spinlab::tables
