#pragma once

#include <memory>

#include "app/tables/book.hpp"

namespace spinlab::tables {

/// An .xls workbook, such as phyphox exports. FreeXL reads it, and needs a path for that.
class OldWorkbook : public Book {
public:
    explicit OldWorkbook(const std::filesystem::path& path);

    [[nodiscard]] std::vector<std::string_view> sheet_names() const override;
    [[nodiscard]] std::string place_of(std::size_t sheet) const override;
    [[nodiscard]] SheetText text_of(std::size_t sheet) override;

private:
    struct Sheet {
        std::string name;
        std::uint16_t index = 0;
        unsigned rows = 0;
        std::uint16_t columns = 0;
    };

    void require_success(int status) const;
    [[nodiscard]] std::string cell_text(std::size_t sheet, unsigned row, std::uint16_t column) const;

    std::string file_name_;
    std::unique_ptr<const void, int (*)(const void*)> handle_;
    std::vector<Sheet> sheets_;
    bool is_from_phyphox_ = false;
};

}  // namespace spinlab::tables
