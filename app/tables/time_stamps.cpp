#include "app/tables/time_stamps.hpp"

#include <algorithm>
#include <limits>

namespace spinlab::tables {
namespace {

constexpr std::string_view stamp_form = "00:00:00.000 -> ";

bool starts_with_stamp(std::string_view line) {
    const auto agree = [](char letter, char form) {
        return form == '0' ? letter >= '0' && letter <= '9' : letter == form;
    };
    return std::ranges::equal(line.substr(0, stamp_form.size()), stamp_form, agree);
}

}  // namespace

std::vector<TimeStamp> take_time_stamps(std::string& text) {
    std::vector<TimeStamp> stamps;
    if (std::string_view(text).substr(0, 4096).find(" -> ") == std::string_view::npos) return stamps;
    std::string rest;
    std::uint32_t number = 1;
    for (auto start = text.cbegin(); start != text.cend(); ++number) {
        const auto end = std::find(start, text.cend(), '\n');
        std::string_view line(start, end);
        start = end == text.cend() ? end : end + 1;
        if (starts_with_stamp(line)) {
            TimeStamp& stamp = stamps.emplace_back(TimeStamp{number});
            line.copy(stamp.clock.data(), stamp.clock.size());
            line.remove_prefix(stamp_form.size());
        }
        rest.append(line) += '\n';
    }
    text = std::move(rest);
    return stamps;
}

void add_time_stamps(Table& table, const std::vector<TimeStamp>& stamps) {
    if (table.columns.size() == most_table_columns) return;
    TableColumn column{.heading = "clock", .name = "clock"};
    column.values.assign(table.rows(), std::numeric_limits<double>::quiet_NaN());
    for (const std::uint32_t line : table.lines) {
        const auto stamp = std::ranges::lower_bound(stamps, line, {}, &TimeStamp::line);
        if (stamp != stamps.end() && stamp->line == line)
            column.letters.append(stamp->clock.data(), stamp->clock.size());
        column.word_ends.push_back(static_cast<std::uint32_t>(column.letters.size()));
    }
    if (!column.letters.empty()) table.columns.push_back(std::move(column));
}

}  // namespace spinlab::tables
