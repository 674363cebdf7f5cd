#pragma once

#include <string>
#include <string_view>

namespace spinlab::tables {

/// A spreadsheet keeps dates and times as numbers of days, and only a cell's format tells them from other numbers.
struct CellFormat {
    bool shows_date = false;
    bool shows_time = false;
    /// As 0:05 or 25:30, which a spreadsheet takes for hours and minutes when it is typed.
    bool has_two_fields = false;
    /// Its hours go on past 24.
    bool is_duration = false;
    /// Which it shows after a number.
    std::string unit;
};

/// From a code such as `hh:mm:ss.000` or `0.00 "s"`.
[[nodiscard]] CellFormat format_with_code(std::string_view code);
/// These numbers are fixed by the standard, ECMA-376.
[[nodiscard]] CellFormat built_in_format(std::size_t id);

/// A number keeps all of its digits, and a time has milliseconds. Some workbooks count their days from 1904.
[[nodiscard]] std::string shown_as(std::string_view number, const CellFormat& format, bool counts_from_1904);

}  // namespace spinlab::tables
