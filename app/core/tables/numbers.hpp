#pragma once

#include "app/core/tables/records.hpp"

namespace spinlab::tables {

/// The cell as a number with this decimal mark. It may be infinite, and "NaN" gives a blank.
[[nodiscard]] std::optional<double> plain_number(std::string_view cell, DecimalMark mark);
/// The same for a number whose thousands are marked, such as 1,234.5 or 1 234,5.
[[nodiscard]] std::optional<double> grouped_number(std::string_view cell, DecimalMark mark);
/// In either way, and with either mark unless one is given.
[[nodiscard]] bool is_number(std::string_view cell, std::optional<DecimalMark> mark = {});

/// From the first cell of `rows` that only one mark explains. Throws an AmbiguousTable if that matters and none does.
[[nodiscard]] DecimalMark find_decimal_mark(const Source& rows, Separator separator);
/// For a cell such as 1,234.
[[noreturn]] void refuse_two_readings(const Record& record, std::string_view cell);

}  // namespace spinlab::tables
