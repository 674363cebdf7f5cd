#pragma once

#include "app/core/workbooks/worksheet.hpp"

namespace spinlab::tables {

/// An .xlsx workbook, or a zip file of tables such as phyphox exports, each of which then counts as a sheet. Its bytes
/// must outlive it.
class Workbook {
public:
    Workbook(std::string_view bytes, std::string_view file_name);

    /// Without those that are hidden or empty, or only describe the device.
    [[nodiscard]] std::vector<std::string_view> sheet_names() const;
    /// What a message calls the sheet.
    [[nodiscard]] std::string place_of(std::size_t sheet) const;
    [[nodiscard]] SheetText text_of(std::size_t sheet);

private:
    struct Sheet {
        std::string name;
        std::string entry;
    };

    void find_worksheets();
    void find_text_files();

    Archive archive_;
    std::vector<Sheet> sheets_;
    /// Only an .xlsx workbook has them.
    std::optional<SharedParts> shared_;
};

}  // namespace spinlab::tables
