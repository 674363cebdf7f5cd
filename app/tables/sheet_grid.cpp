#include "app/tables/sheet_grid.hpp"

#include <algorithm>

#include "scenes/language/text.hpp"

namespace spinlab::tables {

std::string cell_name(std::size_t row, std::size_t column) {
    std::string name = std::to_string(row);
    for (; column > 0; column = (column - 1) / 26)
        name.insert(name.begin(), static_cast<char>('A' + (column - 1) % 26));
    return name;
}

bool SheetGrid::ends_before(std::size_t row, std::size_t column) const {
    return cells_.empty() || cells_.back().row < row || cells_.back().column < column;
}

void SheetGrid::add(std::size_t row, std::size_t column, std::string text, Doubt doubt) {
    if (column > most_table_columns) {
        throw InputError(
            i18n("%1 has more than the limit of %2 columns", {place_, std::to_string(most_table_columns)}));
    }
    std::ranges::replace_if(
        text, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
    letters_ += text;
    require_size_within(letters_.size(), most_table_bytes, place_);
    width_ = std::max(width_, column);
    cells_.push_back({static_cast<std::uint32_t>(row), static_cast<std::uint32_t>(letters_.size()),
                      static_cast<std::uint16_t>(column), doubt});
}

SheetText SheetGrid::finished(const Verdict& verdict) const {
    SheetText sheet;
    // A CSV file that was opened with the wrong separator has each whole line in one cell.
    if (width_ > 1 || letters_.find_first_of(",;\t") == std::string::npos) sheet.separator = Separator::comma;
    std::size_t row = 1;
    std::size_t column = 0;
    const auto end_line = [&] {
        if (column > 0) sheet.text.append(width_ - column, ',');
        sheet.text += '\n';
        require_size_within(sheet.text.size(), most_table_bytes, place_);
        ++row;
        column = 0;
    };
    for (std::size_t start = 0; const CellPlace& cell : cells_) {
        while (row < cell.row) end_line();
        sheet.text.append(cell.column - std::max<std::size_t>(column, 1), ',');
        column = cell.column;
        const std::string_view text = std::string_view(letters_).substr(start, cell.end - start);
        append_cell(sheet.text, cell.doubt == Doubt::none ? text : verdict(cell.doubt, column, text));
        start = cell.end;
    }
    if (!cells_.empty()) end_line();
    return sheet;
}

void SheetGrid::append_cell(std::string& line, std::string_view cell) const {
    if (width_ == 1 || cell.find_first_of(",\"") == std::string_view::npos) {
        line += cell;
        return;
    }
    line += '"';
    for (const char letter : cell) line.append(letter == '"' ? 2 : 1, letter);
    line += '"';
}

}  // namespace spinlab::tables
