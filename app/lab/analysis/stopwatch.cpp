#include "app/lab/analysis/stopwatch.hpp"

#include <algorithm>
#include <functional>

#include "app/lab/analysis/clock.hpp"
#include "app/lessons/recording/quantities.hpp"
#include "app/lessons/recording/readings.hpp"
#include "app/lessons/recording/trials.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab {
namespace {

struct Timing {
    double time = 0;
    double distance = 0;
    std::uint32_t line = 0;
    const TableColumn* column = nullptr;
};

/// By distance, each in the order of the file. A blank, as for a trial that went wrong, keeps its place.
using Repeats = std::map<double, std::vector<Timing>>;
using TableColumns = std::vector<const TableColumn*>;

/// Without those that only repeat one number, such as a radius or an uncertainty, unless there are no others.
TableColumns varying(const Table& table, const std::function<bool(const TableColumn&)>& is_wanted) {
    TableColumns all;
    TableColumns varied;
    for (const TableColumn& column : table.columns) {
        std::vector<double> numbers = column.values;
        std::erase_if(numbers, is_blank);
        if (numbers.empty() || !is_wanted(column)) continue;
        all.push_back(&column);
        if (std::ranges::min(numbers) < std::ranges::max(numbers)) varied.push_back(&column);
    }
    return varied.empty() ? all : varied;
}

bool mentions(const TableColumn& column, std::initializer_list<std::string_view> stems) {
    const std::string name = lower_case(column.name);
    return std::ranges::any_of(stems, [&](std::string_view stem) { return name.find(stem) != std::string::npos; });
}

/// What t1 and t2, or "Trial 1" and "Trial 2", have in common. Nothing if it has no number.
std::optional<std::string> without_number(const TableColumn& column) {
    std::string stem = without_punctuation(column.name);
    const bool had_number = std::erase_if(stem, [](char letter) { return letter >= '0' && letter <= '9'; }) > 0;
    return had_number ? std::optional(stem) : std::nullopt;
}

/// The largest family of numbered columns that may be times, or else all that are called times. What has been worked
/// out from them is left out.
TableColumns times_in(const Table& table) {
    const TableColumns named = varying(table, [](const TableColumn& column) {
        return quantity_of(column) == "s" && !mentions(column, {"mean", "av", "mittel", "schnitt", "dev", "abw", "err",
                                                                "uncert", "fehler", "σ", "ø"});
    });
    std::map<std::string, TableColumns> families;
    for (const TableColumn& column : table.columns) {
        // After a column that is called a time, those that name no quantity are what was measured.
        const bool may_be_time =
            quantity_of(column).empty() && table.header_line > 0 && (named.empty() || named.front() > &column);
        const auto stem = without_number(column);
        if (stem && !column.holds_words() && (may_be_time || quantity_of(column) == "s"))
            families[*stem].push_back(&column);
    }
    TableColumns largest;
    for (const auto& [stem, family] : families) {
        if (family.size() > std::max<std::size_t>(largest.size(), 1)) largest = family;
    }
    return largest.empty() ? named : largest;
}

/// A distance may be written only in the first row of its repeats. It counts from a first row whose times are 0.
Repeats repeats_in(const Table& table, const TableColumn& distances, const TableColumns& times) {
    const auto is_start = [&](std::size_t row) {
        return std::ranges::all_of(times, [&](const TableColumn* column) { return column->values[row] == 0; });
    };
    const double start = is_start(0) && !is_blank(distances.values[0]) ? distances.values[0] : 0;
    Repeats repeats;
    double distance = 0;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        if (std::isfinite(distances.values[row]))
            distance = distances.values[row] - start;
        else if (times.size() > 1)
            continue;
        for (const TableColumn* column : times)
            repeats[distance].push_back({column->values[row], distance, table.lines[row], column});
    }
    repeats.erase(0);
    return repeats;
}

double median_of(std::vector<Timing> timings) {
    std::erase_if(timings, [](const Timing& timing) { return !std::isfinite(timing.time); });
    std::ranges::sort(timings, {}, &Timing::time);
    return timings.empty() ? std::numeric_limits<double>::quiet_NaN() : timings[(timings.size() - 1) / 2].time;
}

bool agrees_with(const Timing& timing, double median) {
    return !(timing.time > 2 * median || timing.time < median / 2);
}

/// Most distances have times that roughly agree without being the same, as a sensor's clock need not.
bool are_repeats(const Repeats& repeats) {
    const auto is_repeated = [](const Repeats::value_type& entry) {
        const double median = median_of(entry.second);
        const auto agrees = [&](const Timing& timing) { return agrees_with(timing, median); };
        const auto is_timed = [](const Timing& timing) { return timing.time > 0; };
        return std::ranges::count_if(entry.second, is_timed) > 1 && std::ranges::all_of(entry.second, agrees);
    };
    const auto differ = [](const Repeats::value_type& entry) {
        const auto differs = [median = median_of(entry.second)](const Timing& each) {
            return std::abs(each.time - median) > 0;
        };
        return std::ranges::any_of(entry.second, differs);
    };
    return 2 * std::ranges::count_if(repeats, is_repeated) >= std::ssize(repeats) &&
           std::ranges::any_of(repeats, differ);
}

/// Throws an InputError for a slip of the pen, and for times that are not those from a release to each distance.
void require_one_motion(const Repeats& repeats, const std::string& name, const TableColumn& distances) {
    for (const auto& [distance, timings] : repeats) {
        const auto odd = std::ranges::find_if_not(
            timings, [median = median_of(timings)](const Timing& each) { return agrees_with(each, median); });
        if (odd == timings.end()) continue;
        throw InputError(
            at_line(name, odd->line,
                    i18n("%1 in %2 is far from the other times for that distance. Correct it, or leave the cell blank",
                         {brief(odd->time), in_quotes(odd->column->heading)})));
    }
    const auto [nearest, farthest] =
        std::ranges::minmax_element(repeats, {}, [](const auto& entry) { return std::abs(entry.first); });
    // A pendulum's period grows with the root of its length, just as the time on a ramp does with the distance.
    const bool may_be_periods = mentions(distances, {"length", "läng"}) || same_name(distances.name, "l");
    if (median_of(nearest->second) > median_of(farthest->second) || may_be_periods) {
        throw InputError(
            i18n("%1 has repeated times, but %2 does not look like the distance that a body has gone from "
                 "rest. If it is, call it distance, and check that the times grow with it",
                 {name, in_quotes(distances.heading)}));
    }
}

/// A logger may write two clocks. They have many rows, or both tick more evenly than a hand can.
bool are_clocks(const TableColumns& times) {
    constexpr std::size_t most_set_distances = 40;
    const auto ticks_like_a_clock = [](const TableColumn* time) { return ticks_evenly(*time, 0.02); };
    return times.front()->values.size() > most_set_distances || std::ranges::all_of(times, ticks_like_a_clock);
}

/// One clock never runs backward, and ticks no faster while a reading stays than when it changes.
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
    const TableColumns distances =
        varying(table, [](const TableColumn& column) { return is_position(quantity_of(column)); });
    const TableColumns times = times_in(table);
    if (distances.size() != 1 || times.empty()) return std::nullopt;
    const Repeats repeats = repeats_in(table, *distances.front(), times);
    if (!are_repeats(repeats) || (times.size() > 1 ? are_clocks(times) : may_be_clock(table, *times.front(), repeats)))
        return std::nullopt;

    require_one_motion(repeats, name, *distances.front());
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
