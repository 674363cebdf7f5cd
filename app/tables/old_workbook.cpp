#include "app/tables/old_workbook.hpp"

#include <freexl.h>

#include "app/tables/sheet_grid.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::tables {

OldWorkbook::OldWorkbook(const std::filesystem::path& path)
    : file_name_(path.string()), handle_(nullptr, freexl_close) {
    // A pipe cannot be read a second time.
    require_success(std::filesystem::is_regular_file(path) ? FREEXL_OK : FREEXL_FILE_NOT_FOUND);
    const void* handle = nullptr;
    const int status = freexl_open(file_name_.c_str(), &handle);
    handle_.reset(handle);
    require_success(status);
    unsigned protection = 0;
    unsigned count = 0;
    require_success(freexl_get_info(handle, FREEXL_BIFF_PASSWORD, &protection));
    require_success(protection == FREEXL_BIFF_OBFUSCATED ? FREEXL_INVALID_HANDLE : FREEXL_OK);
    require_success(freexl_get_info(handle, FREEXL_BIFF_SHEET_COUNT, &count));
    if (count > most_sheets)
        throw InputError(i18n("%1 has more than the limit of %2 sheets", {file_name_, std::to_string(most_sheets)}));
    for (unsigned index = 0; index < count; ++index) {
        Sheet sheet{.index = static_cast<std::uint16_t>(index)};
        const char* name = nullptr;
        require_success(freexl_get_worksheet_name(handle, sheet.index, &name));
        require_success(freexl_select_active_worksheet(handle, sheet.index));
        require_success(freexl_worksheet_dimensions(handle, &sheet.rows, &sheet.columns));
        sheet.name = name ? name : "";
        is_from_phyphox_ = is_from_phyphox_ || is_metadata(sheet.name);
        if (sheet.rows > 0 && sheet.columns > 0 && !is_metadata(sheet.name)) sheets_.push_back(std::move(sheet));
    }
}

void OldWorkbook::require_success(int status) const {
    if (status == FREEXL_OK) return;
    throw InputError(
        i18n("%1 cannot be read as an .xls workbook. It may be damaged or encrypted. Save the sheet as CSV or as "
             ".xlsx, and open that",
             {file_name_}));
}

std::vector<std::string_view> OldWorkbook::sheet_names() const { return names_of(sheets_); }

std::string OldWorkbook::place_of(std::size_t sheet) const {
    return i18n("%1, sheet %2", {file_name_, in_quotes(sheets_.at(sheet).name)});
}

// NOLINTBEGIN(*-union-access): the library is written in C.
std::string OldWorkbook::cell_text(std::size_t sheet, unsigned row, std::uint16_t column) const {
    FreeXL_CellValue cell{};
    require_success(freexl_get_cell_value(handle_.get(), row, column, &cell));
    switch (cell.type) {
        case FREEXL_CELL_INT:
            return std::to_string(cell.value.int_value);
        case FREEXL_CELL_DOUBLE:
            return exact(cell.value.double_value);
        case FREEXL_CELL_TEXT:
        case FREEXL_CELL_SST_TEXT:
        case FREEXL_CELL_DATE:
            return cell.value.text_value ? cell.value.text_value : "";
        // FreeXL rounds these to seconds, and does not tell a stopwatch's 0:05 from five minutes.
        case FREEXL_CELL_TIME:
        case FREEXL_CELL_DATETIME:
            throw InputError(i18n("%1: the time in cell %2 cannot be read exactly from an .xls file. Save it as .xlsx",
                                  {place_of(sheet), cell_name(row + 1, column + 1)}));
        default:
            return {};
    }
}
// NOLINTEND(*-union-access)

SheetText OldWorkbook::text_of(std::size_t sheet) {
    const Sheet& own = sheets_.at(sheet);
    require_success(freexl_select_active_worksheet(handle_.get(), own.index));
    SheetGrid grid(place_of(sheet));
    for (unsigned row = 0; row < own.rows; ++row) {
        for (std::uint16_t column = 0; column < own.columns; ++column) {
            std::string text = cell_text(sheet, row, column);
            if (!text.empty()) grid.add(row + 1, column + 1, std::move(text));
        }
    }
    SheetText text = grid.finished();
    if (!is_from_phyphox_) {
        text.notes.push_back(
            i18n("In an .xls file, formulas are left blank, hidden rows count, and a cell's format is not seen. If the "
                 "sheet relies on these, save it as .xlsx."));
    }
    return text;
}

}  // namespace spinlab::tables
