#include "app/lab/analysis/clock.hpp"

#include <algorithm>

#include "app/tables/numbers.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab {
namespace {

constexpr double hour = 3600;

/// Whether most of its words are times.
bool holds_clock(const TableColumn& column) {
    std::ptrdiff_t lead = 0;
    for (std::size_t row = 0; row < column.word_ends.size(); ++row) {
        if (!column.word(row).empty()) lead += tables::seconds_on_clock(column.word(row)) ? 1 : -1;
    }
    return lead > 1;
}

std::vector<double> seconds_in(const TableColumn& column, const Table& table, std::string_view file_name) {
    std::vector<double> seconds = column.values;
    std::optional<double> zero;
    double latest = 0;
    for (std::size_t row = 0; row < column.word_ends.size(); ++row) {
        if (column.word(row).empty()) continue;
        const std::optional<double> clock = tables::seconds_on_clock(column.word(row));
        if (!clock) {
            throw InputError(at_line(file_name, table.lines[row],
                                     i18n("%1 in %2 is text among the numbers. Correct it, or leave the cell blank",
                                          {in_quotes(column.word(row)), in_quotes(column.heading)})));
        }
        // A stopwatch keeps its own zero, and the time of day counts from the first row.
        if (!zero) zero = *clock < hour ? 0 : *clock;
        if (*clock - *zero < latest - 12 * hour) *zero -= 24 * hour;
        seconds[row] = latest = std::round((*clock - *zero) * 1e9) / 1e9;
    }
    return seconds;
}

}  // namespace

std::shared_ptr<const Table> with_clocks_in_seconds(std::shared_ptr<const Table> table, std::string_view file_name) {
    std::shared_ptr<Table> changed;
    for (std::size_t i = 0; i < table->columns.size(); ++i) {
        const TableColumn& column = table->columns[i];
        if (!holds_clock(column)) continue;
        if (!changed) changed = std::make_shared<Table>(*table);
        changed->columns[i] = {column.heading, column.name, "s", column.run, seconds_in(column, *table, file_name)};
    }
    return changed ? changed : std::move(table);
}

bool ticks_evenly(const TableColumn& column, double jitter) {
    const std::vector<double>& values = column.values;
    if (values.size() <= 3) return false;
    const double tick = (values.back() - values.front()) / static_cast<double>(values.size() - 1);
    const auto is_uneven = [&](double one, double next) { return !(std::abs(next - one - tick) < jitter * tick); };
    return std::ranges::adjacent_find(values, is_uneven) == values.end();
}

}  // namespace spinlab
