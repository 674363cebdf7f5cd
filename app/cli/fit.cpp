#include "app/core/lab/fit.hpp"

#include <algorithm>
#include <array>
#include <iostream>

#include "app/cli/commands.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/core/lab/quantities.hpp"
#include "app/core/typed/typed_settings.hpp"
#include "language/text.hpp"
#include "language/typed_text.hpp"

namespace spinlab::cli {
namespace {

constexpr std::string_view match_form = "COLUMN=DATA_COLUMN";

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

/// One column, or two with a comma between them.
DataColumn data_named(const Recording& recording, std::string_view typed) {
    const std::size_t comma = typed.find(',');
    if (comma == std::string_view::npos || find_data_column(*recording.table, recording.run, typed))
        return {data_column_named(recording, typed)};
    return {data_column_named(recording, typed.substr(0, comma)),
            data_column_named(recording, typed.substr(comma + 1))};
}

/// That of --run, or else of a heading that is matched.
std::optional<std::size_t> run_from(const FitArguments& arguments, const Table& table) {
    if (arguments.run) {
        if (table.runs.empty()) throw InputError("--run is given, but the file has no separate runs");
        if (parse_number(*arguments.run) && std::ranges::count(table.runs, *arguments.run) == 0)
            return whole_from("--run", *arguments.run, 1, std::ssize(table.runs)) - 1;
        const std::vector<std::string_view> names(table.runs.begin(), table.runs.end());
        return index_of_name(*arguments.run, names, "there is no run");
    }
    for (const std::string& match : arguments.matches) {
        const auto column =
            std::ranges::find(table.columns, split_assignment(match, match_form).second, &TableColumn::heading);
        if (column != table.columns.end() && !column->run.empty())
            return std::ranges::find(table.runs, column->run) - table.runs.begin();
    }
    return std::nullopt;
}

/// The lesson's own, or the proposal for a file or for another run.
std::pair<Recording, bool> first_recording(const FitArguments& arguments, const Settings& settings) {
    if (arguments.data) {
        const auto table =
            std::make_shared<const Table>(read_table(*arguments.data, read_options_from(arguments.format)));
        const std::string name = std::filesystem::path(*arguments.data).filename().string();
        return {proposed_recording(name, table, run_from(arguments, *table).value_or(0), settings), true};
    }
    const auto own = lesson_recording(arguments.scene);
    if (!own) throw InputError("there is nothing to fit to. Give --data FILE, or a lesson that holds data");
    const std::size_t run = run_from(arguments, *own->table).value_or(own->run);
    if (run == own->run) return {*own, false};
    return {proposed_recording(own->name, own->table, run, settings), true};
}

std::string unit_named(std::string_view typed, std::string_view scene_unit) {
    const std::vector<std::string_view> units = units_for(scene_unit);
    const auto meant = unit_meant(typed, scene_unit);
    return std::string(meant ? *meant : units[index_of_name(typed, units, "the unit cannot be")]);
}

void choose_time(Recording& recording, const FitArguments& arguments) {
    if (arguments.time) recording = with_time(recording, data_column_named(recording, *arguments.time));
    if (arguments.time_unit) recording.choose_time_unit(unit_named(*arguments.time_unit, "s"));
    const std::string& unit = recording.time_unit;
    if (arguments.time_zero) recording.time_zero = number_for("--time-zero", *arguments.time_zero, unit);
    if (arguments.from) recording.stretch.low = number_for("--from", *arguments.from, unit);
    if (arguments.to) recording.stretch.high = number_for("--to", *arguments.to, unit);
}

void choose_frames(Recording& recording, const FitArguments& arguments) {
    const auto for_each = [&](const std::vector<std::string>& typed, std::string_view form, const auto& change) {
        std::vector<std::string_view> names;
        names.reserve(recording.matches.size());
        for (const Match& match : recording.matches) names.emplace_back(match.column);
        for (const std::string& text : typed) {
            const auto [name, value] = split_assignment(text, form);
            change(recording.matches[index_of_name(name, names, "there is no matched column")], value);
        }
    };
    for_each(arguments.units, "COLUMN=UNIT",
             [](Match& match, std::string_view unit) { match.choose_unit(unit_named(unit, si_unit_of(match.unit))); });
    for_each(arguments.zeros, "COLUMN=READING",
             [](Match& match, std::string_view zero) { match.choose_zero(number_for("--zero", zero, match.unit)); });
    for_each(arguments.directions, "COLUMN=forward or COLUMN=reversed", [](Match& match, std::string_view direction) {
        constexpr std::array<std::string_view, 2> names{"forward", "reversed"};
        match.choose_direction(index_of_name(direction, names, "there is no direction") == 1);
    });
}

Recording recording_from(const FitArguments& arguments, const Settings& settings) {
    auto [recording, proposed] = first_recording(arguments, settings);
    choose_time(recording, arguments);
    const std::vector<Column> columns = settings.scene().all_columns();
    const auto match_for = [&settings, &columns](const Recording& chosen, std::string_view name,
                                                 const DataColumn& data) {
        return proposed_match(chosen, named(name, columns, std::string(settings.scene().name) + " has no column"), data,
                              settings);
    };
    // Zeros and directions are proposed from the time that was chosen.
    for (Match& match : recording.matches) {
        if (proposed) match = match_for(recording, match.column, match.data);
    }
    if (!arguments.matches.empty()) recording.matches.clear();
    for (const std::string& text : arguments.matches) {
        const auto [name, data] = split_assignment(text, match_form);
        recording.matches.push_back(match_for(recording, name, data_named(recording, data)));
    }
    if (recording.matches.empty())
        throw InputError("no column of " + recording.name +
                         " is known to fit the scene. Give --match COLUMN=DATA_COLUMN");
    choose_frames(recording, arguments);
    return recording;
}

void choose_free(FitRequest& request, const std::vector<std::string>& typed) {
    std::vector<std::string_view> names = names_of(request.settings.scene().settings);
    names.insert(names.end(), {"time_zero", "zeros"});
    for (const std::string& text : typed) {
        const std::string_view name = names[index_of_name(text, names, "--free knows no")];
        if (name == "time_zero")
            request.free_time_zero = true;
        else if (name == "zeros")
            request.free_zeros = true;
        else
            request.free.emplace_back(name);
    }
}

void report_fit(const FitResult& result) {
    const Recording& recording = result.recording;
    const std::string& unit = recording.time_unit;
    std::cerr << "time: " << in_quotes(recording.table->columns[recording.time].heading) << " from "
              << brief(recording.stretch.low) << " to " << with_unit(brief(recording.stretch.high), unit)
              << ", with its zero at " << with_unit(brief(recording.time_zero), unit) << '\n';
    for (std::size_t i = 0; const Match& match : recording.matches) {
        std::cerr << match.column << ": " << in_quotes(name_of(*recording.table, match.data))
                  << (match.reversed ? " reversed" : "") << ", with its zero at "
                  << with_unit(brief(match.zero), match.unit) << "; rms residual "
                  << with_unit(rounded(result.residuals[i++]), si_unit_of(match.unit)) << '\n';
    }
    for (const std::string& sentence : assumptions_in(recording)) std::cerr << "note: " << sentence << '\n';
    for (const std::string& sentence : result.warnings) std::cerr << "warning: " << sentence << '\n';
}

}  // namespace

int fit_scene(const FitArguments& arguments) {
    const Settings settings = settings_from(arguments.scene);
    require_possible(settings);
    CsvText text(dialect_from(arguments.table));
    std::vector<std::string> inputs = inputs_of(arguments.scene);
    if (arguments.data) inputs.push_back(*arguments.data);
    require_distinct({arguments.table.out}, inputs);
    FitRequest request{settings, recording_from(arguments, settings)};
    choose_free(request, arguments.free);

    OutputFile file(arguments.table.out);
    const FitResult result = fit(request, ProgressBar().callback());
    for (const std::string_view name : {"name", "value", "standard_error"}) text.add(name);
    text.end_row();
    for (const Estimate& estimate : result.estimates) {
        const Cell error = estimate.standard_error ? Cell(*estimate.standard_error) : Cell();
        text.add_cells(std::array<Cell, 3>{estimate.name, estimate.value, error});
        text.end_row();
    }
    file.write(text.text());
    file.commit();
    report_fit(result);
    return 0;
}

}  // namespace spinlab::cli
