#pragma once

#include "app/tables/records.hpp"

namespace spinlab::tables {

/// The cell as a number with this decimal sign. It may be infinite, and "NaN" gives a blank.
[[nodiscard]] std::optional<double> plain_number(std::string_view cell, DecimalSign decimal);
/// The same for a number whose thousands are grouped, such as 1,234.5 or 1 234,5.
[[nodiscard]] std::optional<double> grouped_number(std::string_view cell, DecimalSign decimal);
/// In either way, and with either decimal sign unless one is given.
[[nodiscard]] bool is_number(std::string_view cell, std::optional<DecimalSign> decimal = {});

/// What a sensor writes where it has divided by zero.
[[nodiscard]] bool is_infinity_sign(std::string_view cell);

/// What a spreadsheet or a person writes where there is no value, such as #DIV/0! or n/a.
[[nodiscard]] bool is_gap_sign(std::string_view cell);

/// Of 10:00:01.250, with any date before it and PM or a time zone after it. Two fields alone are a stopwatch's minutes
/// and seconds.
[[nodiscard]] std::optional<double> seconds_on_clock(std::string_view text);

struct NumberAndUnit {
    std::string_view number;
    std::string_view unit;
};
/// The two parts of a cell such as "0.5 s".
[[nodiscard]] std::optional<NumberAndUnit> number_and_unit(std::string_view cell);

/// From the first cell of `rows` that only one decimal sign explains. Throws an AmbiguousTable if that matters and none
/// does.
[[nodiscard]] DecimalSign find_decimal_sign(const Source& rows, Separator separator);
/// For a cell such as 1,234.
[[noreturn]] void refuse_two_readings(const Record& record, std::string_view cell);

}  // namespace spinlab::tables
