#include "app/files/csv.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "scenes/language/typed_text.hpp"

namespace spinlab {

std::string heading(std::string_view name, std::string_view unit) {
    if (unit.empty()) return std::string(name);
    return std::string(name) + " (" + ascii_unit(unit) + ")";
}

void CsvText::add_blank() {
    if (row_started_) text_ += dialect_ == Dialect::comma ? ',' : ';';
    row_started_ = true;
}

void CsvText::add(double number) {
    add_blank();
    std::array<char, 32> digits{};
    char* const first = digits.data();
    // Whole numbers are written out, so that a count of 100000 does not become 1e+05.
    const bool whole = std::abs(number) < 1e15 && number == static_cast<double>(static_cast<std::int64_t>(number));
    char* const last = whole ? std::to_chars(first, first + digits.size(), static_cast<std::int64_t>(number)).ptr
                             : std::to_chars(first, first + digits.size(), number).ptr;
    if (dialect_ == Dialect::semicolon) std::replace(first, last, '.', ',');
    text_.append(first, last - first);
}

void CsvText::add(std::string_view text) {
    add_blank();
    const bool needs_quotes = text.find_first_of(",;\"\t\r\n") != std::string_view::npos;
    if (needs_quotes) text_ += '"';
    if (text.find_first_of("=+-@\t\r") == 0) text_ += '\'';
    for (const char letter : text) text_.append(letter == '"' ? 2 : 1, letter);
    if (needs_quotes) text_ += '"';
}

void CsvText::add_cells(std::span<const Cell> cells) {
    for (const Cell& cell : cells) {
        if (const auto* number = std::get_if<double>(&cell))
            add(*number);
        else if (const auto* word = std::get_if<std::string_view>(&cell))
            add(*word);
        else
            add_blank();
    }
}

void CsvText::add_headings(std::span<const Column> columns) {
    for (const Column& column : columns) add(heading(column.name, column.unit));
}

void CsvText::end_row() {
    text_ += '\n';
    row_started_ = false;
}

}  // namespace spinlab
