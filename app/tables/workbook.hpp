#pragma once

#include "app/tables/worksheet.hpp"

namespace spinlab::tables {

/// An .xlsx workbook, or a zip file of tables such as phyphox exports, each of which then counts as a sheet. Its bytes
/// must outlive it.
class Workbook : public Book {
public:
    Workbook(std::string_view bytes, std::string_view file_name);

    [[nodiscard]] std::vector<std::string_view> sheet_names() const override;
    [[nodiscard]] std::string place_of(std::size_t sheet) const override;
    [[nodiscard]] SheetText text_of(std::size_t sheet) override;

private:
    struct Sheet {
        std::string name;
        std::string entry;
    };

    void find_worksheets(const std::string& main_part);
    void find_text_files();

    Archive archive_;
    std::vector<Sheet> sheets_;
    /// Only an .xlsx workbook has them.
    std::optional<SharedParts> shared_;
};

}  // namespace spinlab::tables
