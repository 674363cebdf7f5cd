#include "app/cli/recordings.hpp"

#include <algorithm>
#include <array>

#include "app/core/typed/typed_settings.hpp"
#include "language/typed_text.hpp"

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
    if (!arguments.run) return std::nullopt;
    if (table.runs.empty()) throw InputError("--run is given, but the file has no separate runs");
    if (parse_number(*arguments.run) && std::ranges::count(table.runs, *arguments.run) == 0)
        return whole_from("--run", *arguments.run, 1, std::ssize(table.runs)) - 1;
    const std::vector<std::string_view> names(table.runs.begin(), table.runs.end());
    return index_of_name(*arguments.run, names, "there is no run");
}

void choose_points(Recording& recording, const RecordingArguments& arguments) {
    if (arguments.time) recording = with_time(recording, data_column_named(recording, *arguments.time));
    if (arguments.time_unit) recording.choose_time_unit(unit_named(*arguments.time_unit, "s"));
    if (arguments.from) recording.stretch.low = number_for("--from", *arguments.from, recording.time_unit);
    if (arguments.to) recording.stretch.high = number_for("--to", *arguments.to, recording.time_unit);
    if (arguments.scale) {
        const auto [pixels, length] = split_assignment(*arguments.scale, "PIXELS=METRES");
        recording.choose_scale({number_for("--scale", pixels, "px"), length_from(length)});
    }
    const std::vector<std::uint32_t>& lines = recording.table->lines;
    for (const std::string& typed : arguments.left_out) {
        const auto line = std::ranges::find(lines, whole_from("--leave-out", typed, 1, most_table_bytes));
        if (line == lines.end()) throw InputError(recording.name + " has no row of data on line " + typed);
        recording.set_left_out(line - lines.begin(), true);
    }
}

void write_estimates(std::span<const Estimate> estimates, Dialect dialect, OutputFile& file) {
    CsvText text(dialect);
    for (const std::string_view name : {"name", "value", "standard_error"}) text.add(name);
    text.end_row();
    for (const Estimate& estimate : estimates) {
        const Cell error = estimate.standard_error ? Cell(*estimate.standard_error) : Cell();
        text.add_cells(std::array<Cell, 3>{estimate.name, estimate.value, error});
        text.end_row();
    }
    file.write(text.text());
}

}  // namespace spinlab::cli
