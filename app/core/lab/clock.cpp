#include "app/core/lab/clock.hpp"

#include <algorithm>

#include "language/text.hpp"
#include "language/typed_text.hpp"

namespace spinlab {
namespace {

constexpr double hour = 3600;

/// Of 10:00:01.250, with any date before it and PM or a time zone after it. Two fields alone are a stopwatch's minutes
/// and seconds.
std::optional<double> seconds_on_clock(std::string_view text) {
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos || colon == 0) return std::nullopt;
    const std::size_t start = text.find_last_not_of("0123456789", colon - 1) + 1;
    const std::size_t end = std::min(text.find_first_not_of("0123456789:.,", colon), text.size());
    double seconds = 0;
    int fields = 0;
    for (std::size_t at = start; at <= end; ++fields) {
        const std::size_t next = std::min(text.find(':', at), end);
        const std::optional<double> field = parse_number(text.substr(at, next - at));
        if (!field || fields == 3 || (fields > 0 && *field >= 60)) return std::nullopt;
        seconds = 60 * seconds + *field;
        at = next + 1;
    }
    const std::string after = lower_case(trimmed(text.substr(end)));
    const bool is_half_day = after == "am" || after == "pm";
    if (!after.empty() && !is_half_day && after.find_first_of("z+-") != 0) return std::nullopt;
    if (start > 0 && (start < 6 || text.find_first_of("0123456789") != 0)) return std::nullopt;
    if (fields == 2 && (start > 0 || is_half_day)) seconds *= 60;
    return is_half_day ? std::fmod(seconds, 12 * hour) + (after == "pm" ? 12 * hour : 0) : seconds;
}

/// Empty unless all of its words are times.
std::vector<double> seconds_in(const TableColumn& column) {
    std::vector<double> seconds = column.values;
    std::optional<double> zero;
    double latest = 0;
    for (std::size_t row = 0; row < column.word_ends.size(); ++row) {
        if (column.word(row).empty()) continue;
        const std::optional<double> clock = seconds_on_clock(column.word(row));
        if (!clock) return {};
        // A stopwatch keeps its own zero, and the time of day counts from the first row.
        if (!zero) zero = *clock < hour ? 0 : *clock;
        if (*clock - *zero < latest - 12 * hour) *zero -= 24 * hour;
        seconds[row] = latest = std::round((*clock - *zero) * 1e9) / 1e9;
    }
    return seconds;
}

}  // namespace

std::shared_ptr<const Table> with_clocks_in_seconds(std::shared_ptr<const Table> table) {
    std::shared_ptr<Table> changed;
    for (std::size_t i = 0; i < table->columns.size(); ++i) {
        const TableColumn& column = table->columns[i];
        std::vector<double> seconds = column.holds_words() ? seconds_in(column) : std::vector<double>();
        if (seconds.empty()) continue;
        if (!changed) changed = std::make_shared<Table>(*table);
        changed->columns[i] = {column.heading, column.name, "s", column.run, std::move(seconds)};
    }
    return changed ? changed : std::move(table);
}

}  // namespace spinlab
