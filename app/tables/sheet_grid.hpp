#pragma once

#include <functional>

#include "app/tables/book.hpp"

namespace spinlab::tables {

/// Such as AB12. Both count from 1.
[[nodiscard]] std::string cell_name(std::size_t row, std::size_t column);

/// Gathers a sheet's cells, row by row and from the left, and writes them as text.
class SheetGrid {
public:
    /// What some cells mean depends on the rest of their column.
    enum class Doubt : std::uint8_t { none, stopwatch, uncalculated };
    /// The text that a doubtful cell gets in the end.
    using Verdict = std::function<std::string_view(Doubt, std::size_t column, std::string_view text)>;

    /// `place` names the sheet in messages.
    explicit SheetGrid(std::string_view place) : place_(place) {}

    [[nodiscard]] bool ends_before(std::size_t row, std::size_t column) const;
    void add(std::size_t row, std::size_t column, std::string text, Doubt doubt = Doubt::none);
    [[nodiscard]] SheetText finished(const Verdict& verdict = {}) const;

private:
    struct CellPlace {
        std::uint32_t row;
        /// Of its text among `letters_`.
        std::uint32_t end;
        std::uint16_t column;
        Doubt doubt;
    };

    void append_cell(std::string& line, std::string_view cell) const;

    std::string place_;
    std::vector<CellPlace> cells_;
    std::string letters_;
    std::size_t width_ = 1;
};

}  // namespace spinlab::tables
