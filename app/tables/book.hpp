#pragma once

#include "app/tables/table.hpp"

namespace spinlab::tables {

/// A sheet, turned into text so that it is understood just as a CSV file is.
struct SheetText {
    /// Line n is row n.
    std::string text;
    /// If it is known.
    std::optional<Separator> separator;
    std::vector<std::string> notes;
};

/// A file with sheets.
class Book {
public:
    Book() = default;
    Book(const Book&) = delete;
    Book& operator=(const Book&) = delete;
    virtual ~Book() = default;

    /// Without those that are hidden or empty, or only describe the device.
    [[nodiscard]] virtual std::vector<std::string_view> sheet_names() const = 0;
    /// What a message calls the sheet.
    [[nodiscard]] virtual std::string place_of(std::size_t sheet) const = 0;
    [[nodiscard]] virtual SheetText text_of(std::size_t sheet) = 0;
};

inline constexpr std::size_t most_sheets = 1000;

/// phyphox describes the phone on such sheets.
[[nodiscard]] inline bool is_metadata(std::string_view sheet_name) { return sheet_name.starts_with("Metadata "); }

}  // namespace spinlab::tables
