#include "app/core/lab/stopwatch.hpp"

#include <algorithm>

#include "app/core/lab/quantities.hpp"
#include "app/core/lab/readings.hpp"
#include "app/core/lab/trials.hpp"
#include "language/text.hpp"
#include "language/typed_text.hpp"

namespace spinlab {
namespace {

struct Timing {
    double time = 0;
    double distance = 0;
    std::uint32_t line = 0;
};

/// By distance, each in the order of the file. A blank, as for a trial that went wrong, keeps its place.
using Repeats = std::map<double, std::vector<Timing>>;
using TableColumns = std::vector<const TableColumn*>;

bool has_numbers(const TableColumn& column) {
    return std::ranges::any_of(column.values, [](double value) { return std::isfinite(value); });
}

/// What t1 and t2, or "Trial 1" and "Trial 2", have in common.
std::string without_number(const TableColumn& column) {
    std::string stem = without_punctuation(column.name);
    std::erase_if(stem, [](char letter) { return letter >= '0' && letter <= '9'; });
    return stem;
}

/// The largest family of numbered columns that may be times, or else the only time. A mean beside them is left out.
TableColumns times_in(const Table& table) {
    std::map<std::string, TableColumns> families;
    TableColumns named;
    for (const TableColumn& column : table.columns) {
        if (!has_numbers(column)) continue;
        if (quantity_of(column) == "s") named.push_back(&column);
        if (quantity_of(column) == "s" || (quantity_of(column).empty() && table.header_line > 0))
            families[without_number(column)].push_back(&column);
    }
    TableColumns largest;
    for (const auto& [stem, family] : families) {
        if (family.size() > std::max<std::size_t>(largest.size(), 1)) largest = family;
    }
    // Beside a column that is called a time, those that name no quantity are what was measured.
    const bool is_measured =
        !largest.empty() && quantity_of(*largest.front()).empty() && !named.empty() && named.front() < largest.front();
    if (largest.empty() || is_measured) return named.size() == 1 ? named : TableColumns();
    return largest;
}

/// A distance may be written only in the first row of its repeats.
Repeats repeats_in(const Table& table, const TableColumn& distances, const TableColumns& times) {
    Repeats repeats;
    double distance = 0;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        if (std::isfinite(distances.values[row]))
            distance = distances.values[row];
        else if (times.size() > 1)
            continue;
        for (const TableColumn* column : times)
            repeats[distance].push_back({column->values[row], distance, table.lines[row]});
    }
    repeats.erase(0);
    return repeats;
}

/// The repeats of one distance roughly agree, as the clock of a sensor that repeats a reading need not.
bool are_repeats(const Repeats& repeats) {
    std::size_t repeated = 0;
    for (const auto& [distance, timings] : repeats) {
        std::vector<double> times;
        for (const Timing& timing : timings) {
            if (std::isfinite(timing.time)) times.push_back(timing.time);
        }
        if (times.empty()) continue;
        if (!(std::ranges::max(times) < 3 * std::ranges::min(times))) return false;
        repeated += std::ranges::min(times) < std::ranges::max(times) ? 1 : 0;
    }
    return 2 * repeated > repeats.size();
}

/// A clock never runs backward, and ticks no faster while a reading stays than when it changes.
bool may_be_clock(const Table& table, const TableColumn& time, const Repeats& repeats) {
    if (backward_row(time)) return false;
    // One distance tells nothing, but beside a clock there would be something else that was measured.
    if (repeats.size() == 1) return table.columns.size() > 3;
    double within = 0;
    double count = 0;
    for (const auto& [distance, timings] : repeats) {
        within += timings.back().time - timings.front().time;
        count += static_cast<double>(timings.size() - 1);
    }
    const double span = std::abs(repeats.rbegin()->second.back().time - repeats.begin()->second.front().time);
    return !(within / count < 0.6 * (span - within) / static_cast<double>(repeats.size() - 1));
}

Recording trial_from(std::vector<Timing> timings, std::string name, const Table& whole, const TableColumn& time,
                     const TableColumn& distance) {
    timings.push_back({.line = std::max<std::uint32_t>(whole.header_line, 1)});
    std::ranges::sort(timings, {}, &Timing::time);
    // The other columns stay as blanks, so that each keeps its number.
    Table table{.header_line = whole.header_line, .notes = whole.notes};
    for (const Timing& timing : timings) table.lines.push_back(timing.line);
    for (const TableColumn& column : whole.columns) {
        std::vector values(timings.size(), std::numeric_limits<double>::quiet_NaN());
        if (&column == &time) std::ranges::transform(timings, values.begin(), &Timing::time);
        if (&column == &distance) std::ranges::transform(timings, values.begin(), &Timing::distance);
        table.columns.push_back({column.heading, column.name, column.unit, {}, std::move(values)});
    }
    Recording trial = with_time({.name = std::move(name), .table = std::make_shared<const Table>(std::move(table))},
                                &time - whole.columns.data());
    trial.time_zero_is_guessed = trial.time_unit_is_guessed = false;
    trial.is_by_stopwatch = true;
    return trial;
}

}  // namespace

std::optional<Recording> stopwatch_trials(const std::string& name, const Table& table) {
    constexpr std::size_t most_typed_rows = 1000;
    if (table.rows() > most_typed_rows || table.runs.size() > 1) return std::nullopt;
    TableColumns distances;
    for (const TableColumn& column : table.columns) {
        if (is_position(quantity_of(column)) && has_numbers(column)) distances.push_back(&column);
    }
    const TableColumns times = times_in(table);
    if (distances.size() != 1 || times.empty()) return std::nullopt;
    const Repeats repeats = repeats_in(table, *distances.front(), times);
    if (!are_repeats(repeats) || (times.size() == 1 && may_be_clock(table, *times.front(), repeats)))
        return std::nullopt;

    std::map<std::size_t, std::vector<Timing>> by_trial;
    for (const auto& [distance, timings] : repeats) {
        for (std::size_t i = 0; i < timings.size(); ++i) {
            if (std::isfinite(timings[i].time)) by_trial[i].push_back(timings[i]);
        }
    }
    std::vector<Recording> trials;
    trials.reserve(by_trial.size());
    for (const auto& [i, timings] : by_trial) {
        trials.push_back(trial_from(timings, i18n("%1, trial %2", {name, std::to_string(i + 1)}), table,
                                    *times[i % times.size()], *distances.front()));
    }
    return as_trials(std::move(trials));
}

}  // namespace spinlab
