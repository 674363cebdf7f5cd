#pragma once

// Arduino's serial monitor can put the time of day before each line, as in "10:00:01.250 -> 42".

#include <array>

#include "app/tables/table.hpp"

namespace spinlab::tables {

struct TimeStamp {
    std::uint32_t line = 0;
    std::array<char, 12> clock{};
};

/// Takes them out of the text. There are none unless one stands in its opening lines.
[[nodiscard]] std::vector<TimeStamp> take_time_stamps(std::string& text);
/// As a last column, of words.
void add_time_stamps(Table& table, const std::vector<TimeStamp>& stamps);

}  // namespace spinlab::tables
