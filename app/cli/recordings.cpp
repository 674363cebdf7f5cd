#include "app/cli/recordings.hpp"

#include <algorithm>
#include <array>
#include <iostream>

#include "app/lab/analysis/clock.hpp"
#include "app/lab/analysis/measured_columns.hpp"
#include "app/lab/fit/fit_text.hpp"
#include "app/lessons/recording/readings.hpp"
#include "app/lessons/recording/trials.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::cli {
namespace {

/// By its heading, its name or its number in the file. A name's exact spelling counts first.
std::optional<std::size_t> find_data_column(const Table& table, std::size_t run, std::string_view typed) {
    typed = trimmed(typed);
    const std::string lower = lower_case(typed);
    std::optional<std::size_t> found;
    for (const DataColumn& data : data_columns(table, run)) {
        const TableColumn& column = table.columns[data.index];
        if (typed == column.heading || typed == column.name) return data.index;
        const bool alike = lower == lower_case(column.heading) || lower == lower_case(column.name) ||
                           lower == lower_case(column.name + " (" + column.unit + ")") ||
                           typed == std::to_string(data.index + 1);
        if (alike && !found) found = data.index;
    }
    return found;
}

std::size_t data_column_named(const Recording& recording, std::string_view typed) {
    if (const auto found = find_data_column(*recording.table, recording.run, typed)) return *found;
    std::vector<DataColumn> choices = data_columns(*recording.table, recording.run);
    std::erase_if(choices, [](const DataColumn& data) { return data.with.has_value(); });
    std::vector<std::string_view> names;
    names.reserve(choices.size());
    for (const DataColumn& data : choices) names.emplace_back(recording.table->columns[data.index].name);
    return choices[index_of_name(typed, names, recording.name + " has no column of numbers called")].index;
}

/// Such as 0.5, 0.5m or 50cm.
double length_from(std::string_view typed) {
    for (const std::string_view unit : {"cm", "mm"}) {
        if (typed.ends_with(unit)) return number_for("--scale", typed, unit) * size_of_unit(unit);
    }
    return number_for("--scale", typed, "m");
}

bool asks_for_all_runs(const RecordingArguments& arguments, const Table& table) {
    return arguments.run && same_name(*arguments.run, "all") && std::ranges::count(table.runs, *arguments.run) == 0;
}

void choose_times_and_scale(Recording& recording, const RecordingArguments& arguments) {
    if (arguments.time && !recording.is_by_stopwatch)
        recording = with_time(recording, data_column_named(recording, *arguments.time));
    if (arguments.time_unit) recording.choose_time_unit(unit_named(*arguments.time_unit, "s"));
    if (arguments.from) recording.stretch.low = number_for("--from", *arguments.from, recording.time_unit);
    if (arguments.to) recording.stretch.high = number_for("--to", *arguments.to, recording.time_unit);
    if (arguments.scale) {
        const auto [pixels, length] = split_assignment(*arguments.scale, "PIXELS=METRES");
        recording.choose_scale({number_for("--scale", pixels, "px"), length_from(length)});
    }
}

/// False if it has no such line.
bool leave_out(Recording& recording, std::int64_t line) {
    const std::vector<std::uint32_t>& lines = recording.table->lines;
    const auto found = std::ranges::find(lines, line);
    if (found != lines.end()) recording.set_left_out(found - lines.begin(), true);
    return found != lines.end();
}

}  // namespace

DataColumn data_named(const Recording& recording, std::string_view typed) {
    const std::size_t comma = typed.find(',');
    if (comma == std::string_view::npos || find_data_column(*recording.table, recording.run, typed))
        return {data_column_named(recording, typed)};
    return {data_column_named(recording, typed.substr(0, comma)),
            data_column_named(recording, typed.substr(comma + 1))};
}

std::string unit_named(std::string_view typed, std::string_view scene_unit) {
    const std::vector<std::string_view> units = units_for(scene_unit);
    const auto meant = unit_meant(typed, scene_unit);
    return std::string(meant ? *meant : units[index_of_name(typed, units, "the unit cannot be")]);
}

std::optional<std::size_t> run_from(const RecordingArguments& arguments, const Table& table) {
    if (!arguments.run || asks_for_all_runs(arguments, table)) return std::nullopt;
    if (table.runs.empty()) throw InputError("--run is given, but the file has no separate runs");
    if (parse_number(*arguments.run) && std::ranges::count(table.runs, *arguments.run) == 0)
        return whole_from("--run", *arguments.run, 1, std::ssize(table.runs)) - 1;
    const std::vector<std::string_view> names(table.runs.begin(), table.runs.end());
    return index_of_name(*arguments.run, names, "there is no run");
}

std::vector<Recording> trials_in(const std::string& name, const std::shared_ptr<const Table>& table, std::size_t run,
                                 const RecordingArguments& arguments) {
    std::vector<Recording> trials;
    for (std::size_t each = 0; asks_for_all_runs(arguments, *table) && each < table->runs.size(); ++each)
        trials.push_back(timed_recording(name, table, each));
    if (trials.empty()) trials = trials_of(timed_recording(name, table, run));
    if (!trials.front().is_by_stopwatch || !arguments.time) return trials;
    // One column of times that is named, and never runs backward, is an ordinary clock.
    const Recording whole{.name = name, .table = with_clocks_in_seconds(table, name)};
    const std::size_t time = data_column_named(whole, *arguments.time);
    return backward_row(whole.table->columns[time]) ? trials : std::vector{with_time(whole, time)};
}

std::vector<Recording> trials_in(std::span<const std::string> paths, const RecordingArguments& arguments,
                                 const std::function<std::size_t(const Table&)>& run_in) {
    if (paths.size() > 1 && !arguments.left_out.empty())
        throw InputError("--leave-out names lines of one file, but there are several. Take the line out of its file");
    std::vector<Recording> trials;
    for (const std::string& path : paths) {
        const auto table = std::make_shared<const Table>(read_table(path, read_options_from(arguments.format)));
        const std::size_t run = run_from(arguments, *table).value_or(run_in ? run_in(*table) : 0);
        std::ranges::move(trials_in(std::filesystem::path(path).filename().string(), table, run, arguments),
                          std::back_inserter(trials));
    }
    return trials;
}

void choose_points(std::span<Recording> trials, const RecordingArguments& arguments) {
    for (Recording& trial : trials) choose_times_and_scale(trial, arguments);
    for (const std::string& typed : arguments.left_out) {
        const std::int64_t line = whole_from("--leave-out", typed, 1, most_table_bytes);
        if (std::ranges::count_if(trials, [&](Recording& trial) { return leave_out(trial, line); }) == 0)
            throw InputError(trials.front().name + " has no row of data on line " + typed);
    }
}

void write_estimates(std::span<const Estimate> estimates, Dialect dialect, OutputFile& file) {
    const bool has_means = std::ranges::any_of(estimates, [](const Estimate& each) { return !each.trials.empty(); });
    const std::size_t cell_count = has_means ? 5 : 3;
    const auto cell_of = [](std::optional<double> value) { return value ? Cell(*value) : Cell(); };
    CsvText text(dialect);
    const auto add_row = [&](const std::array<Cell, 5>& cells) {
        text.add_cells(std::span(cells).first(cell_count));
        text.end_row();
    };
    add_row({"name", "value", "standard_error", "spread", "trials"});
    for (const Estimate& each : estimates) {
        add_row({each.name, each.value, cell_of(each.standard_error), cell_of(each.spread),
                 static_cast<double>(each.trials.size())});
    }
    file.write(text.text());
}

void report_spreads(std::span<const Estimate> estimates) {
    for (const Estimate& estimate : estimates) {
        if (estimate.spread) std::cerr << estimate.name << " is " << spread_of(estimate) << '\n';
    }
}

}  // namespace spinlab::cli
