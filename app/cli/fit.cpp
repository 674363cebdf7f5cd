#include "app/lab/fit/fit.hpp"

#include <algorithm>
#include <array>
#include <iostream>

#include <deque>
#include <utility>
#include "app/cli/progress_bar.hpp"
#include "app/cli/recordings.hpp"
#include "app/lab/fit/fit_text.hpp"
#include "app/lab/fit/residuals.hpp"
#include "app/lab/models/lab_models.hpp"
#include "app/lab/models/proposals.hpp"
#include "app/lessons/lesson.hpp"
#include "app/lessons/recording/trials.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "scenes/language/printable.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::cli {
namespace {

constexpr std::string_view match_form = "COLUMN=DATA_COLUMN";

/// That of a heading that is matched.
std::optional<std::size_t> matched_run(const FitArguments& arguments, const Table& table) {
    for (const std::string& match : arguments.matches) {
        const auto column =
            std::ranges::find(table.columns, split_assignment(match, match_form).second, &TableColumn::heading);
        if (column != table.columns.end() && !column->run.empty())
            return std::ranges::find(table.runs, column->run) - table.runs.begin();
    }
    return std::nullopt;
}

std::vector<std::string> data_files(const FitArguments& arguments) {
    for (const std::string& word : arguments.more_data) {
        if (std::error_code ignored; word.find('=') != std::string::npos && !std::filesystem::exists(word, ignored))
            throw InputError(in_quotes(word) + " is no file. A setting needs a --set of its own");
    }
    std::vector<std::string> files = arguments.data;
    files.insert(files.end(), arguments.more_data.begin(), arguments.more_data.end());
    return files;
}

/// The lesson's own, or else those that have no matches yet.
std::pair<std::vector<Recording>, bool> first_trials(const FitArguments& arguments) {
    if (!arguments.data.empty()) {
        const auto run_in = [&](const Table& table) { return matched_run(arguments, table).value_or(0); };
        return {trials_in(data_files(arguments), arguments.recording, run_in), true};
    }
    const auto own = lesson_recording(arguments.scene);
    if (!own) throw InputError("there is nothing to fit to. Give --data FILE, or a lesson that holds data");
    const Table& table = *own->table;
    const auto run = arguments.recording.run ? run_from(arguments.recording, table)
                                             : matched_run(arguments, table).value_or(own->run);
    if (run == own->run) return {trials_of(*own), false};
    return {trials_in(own->name, own->table, run.value_or(0), arguments.recording), true};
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

std::string suitable_scenes(const Recording& recording) {
    std::vector<std::string_view> names;
    for (const LabModel* model : models_for(recording)) names.push_back(model->scene);
    return listed(names);
}

/// The scene's column for data that may be a place or an angle: the one that another flag speaks of.
Column column_for_bare(const DataColumn& data, const Recording& recording, const FitArguments& arguments,
                       const Scene& scene) {
    for (const auto* typed : {&arguments.units, &arguments.zeros, &arguments.directions}) {
        if (!typed->empty())
            return named(split_assignment(typed->front(), "COLUMN=VALUE").first, scene.columns,
                         std::string(scene.name) + " has no column");
    }
    throw InputError(in_quotes(name_of(*recording.table, data)) + " in " + recording.name +
                     " names no unit, and could be an angle or a place. Give --unit " +
                     first_column_in("rad", scene).name + "=rad or =deg, or --unit " +
                     first_column_in("m", scene).name + "=m, =cm or =mm");
}

void choose_matches(Recording& recording, bool is_new, const FitArguments& arguments, const Settings& settings) {
    if (arguments.time_zero) {
        recording.time_zero = number_for("--time-zero", *arguments.time_zero, recording.time_unit);
        recording.time_zero_is_guessed = false;
    }
    if (is_new) recording = with_proposed_matches(recording, settings);
    if (!arguments.matches.empty()) recording.matches.clear();
    const std::vector<Column> columns = settings.scene().all_columns();
    for (const std::string& text : arguments.matches) {
        const auto [name, data] = split_assignment(text, match_form);
        const Column& column = named(name, columns, std::string(settings.scene().name) + " has no column");
        recording.matches.push_back(proposed_match(recording, column, data_named(recording, data), settings));
    }
    if (const auto data = recording.matches.empty() ? place_or_angle(recording, settings.scene()) : std::nullopt)
        recording.matches.push_back(
            proposed_match(recording, column_for_bare(*data, recording, arguments, settings.scene()), *data, settings));
    if (recording.matches.empty()) {
        const std::string others = suitable_scenes(recording);
        throw InputError("no column of " + recording.name +
                         " is known to fit the scene. Give --match COLUMN=DATA_COLUMN" +
                         (others.empty() ? "" : ", or take a scene that suits these data: " + others));
    }
    choose_frames(recording, arguments);
}

Recording recording_from(const FitArguments& arguments, const Settings& settings) {
    auto [trials, is_new] = first_trials(arguments);
    if (arguments.residuals && trials.size() > 1)
        throw InputError("--residuals writes those of one recording, but there are several trials");
    choose_points(trials, arguments.recording);
    for (Recording& trial : trials) choose_matches(trial, is_new, arguments, settings);
    return as_trials(std::move(trials));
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

void choose_errors(FitRequest& request, const std::vector<std::string>& typed) {
    const Topic& topic = request.settings.topic();
    for (const std::string& text : typed) {
        const auto [name, error] = split_assignment(text, "NAME=ERROR");
        if (std::optional<PixelScale> scale = request.recording.scale;
            scale && same_name(name, "scale") && !topic.find_setting("scale")) {
            scale->length_error = number_for("--error", error, "m");
            request.recording.choose_scale(*scale);
            continue;
        }
        const Setting& setting = setting_named(topic, name);
        if (std::ranges::count(request.free, setting.name) > 0)
            throw InputError(setting.name + " is free, so the fit finds its error");
        request.recording.choose_error(setting, number_for("--error", error, setting.unit));
    }
}

std::vector<std::string> unset_in(const Settings& settings, const SceneArguments& arguments) {
    if (names_a_lesson(arguments.scene)) return {};
    std::vector<std::string> unset = settings_at_default(settings);
    for (const std::string& text : arguments.assignments)
        std::erase(unset, setting_named(settings.topic(), split_assignment(text, "NAME=VALUE").first).name);
    return unset;
}

void report_choices(const FitResult& result) {
    const Recording& recording = result.recording;
    if (!recording.other_trials.empty()) std::cerr << "first trial: " << printable(trial_name(recording)) << '\n';
    std::cerr << "time: " << in_quotes(recording.table->columns[recording.time].heading) << " from "
              << file_time(recording.stretch.low, recording) << " to " << file_time(recording.stretch.high, recording)
              << ", with its zero at " << file_time(recording.time_zero, recording) << '\n';
    for (std::size_t i = 0; const Match& match : recording.matches) {
        std::cerr << match.column << ": " << in_quotes(name_of(*recording.table, match.data))
                  << (match.reversed ? " reversed" : "") << ", with its zero at "
                  << with_unit(brief(match.zero), match.unit) << "; rms residual "
                  << with_unit(rounded(result.residuals[i++]), si_unit_of(match.unit)) << '\n';
    }
    std::cerr << "fixed:";
    for (const char* gap = " "; const FixedSetting& fixed : result.fixed)
        std::cerr << std::exchange(gap, ", ") << fixed.estimate.name << " = " << value_of(fixed);
    std::cerr << '\n';
}

void report_findings(const FitResult& result) {
    report_spreads(result.estimates);
    for (const Estimate& estimate : result.further)
        std::cerr << "found: " << estimate.label << " = " << value_with_error(estimate) << '\n';
    for (const auto* estimates : {&result.estimates, &result.further}) {
        for (const Estimate& estimate : *estimates) {
            if (!estimate.shares.empty())
                std::cerr << "error of " << estimate.name << ": " << error_shares_of(estimate) << '\n';
        }
    }
    for (const std::string& sentence : result.notes) std::cerr << "note: " << sentence << '\n';
    for (const std::string& sentence : result.warnings) std::cerr << "warning: " << sentence << '\n';
}

void write_report(const FitResult& result, Dialect dialect, OutputFile& file) {
    CsvText text(dialect);
    for (const std::string_view name : {"name", "value", "standard_error", "unit", "kind"}) text.add(name);
    text.end_row();
    const auto add = [&](const Estimate& estimate, std::string_view kind) {
        const Cell error = estimate.standard_error ? Cell(*estimate.standard_error) : Cell();
        text.add_cells(std::array<Cell, 5>{estimate.name, estimate.value, error, ascii_unit(estimate.unit), kind});
        text.end_row();
    };
    for (const Estimate& estimate : result.estimates) add(estimate, "fitted");
    for (const Estimate& estimate : result.further) add(estimate, "found");
    for (const FixedSetting& fixed : result.fixed) add(fixed.estimate, fixed.is_unset ? "default" : "fixed");
    file.write(text.text());
}

}  // namespace

int fit_scene(const FitArguments& arguments) {
    const Settings settings = settings_from(arguments.scene);

    const Dialect dialect = dialect_from(arguments.table);
    std::vector<std::string> inputs = inputs_of(arguments.scene);
    std::ranges::copy(data_files(arguments), std::back_inserter(inputs));
    std::vector<std::string> outputs{arguments.table.out};
    for (const std::optional<std::string>& path : {arguments.residuals, arguments.report}) {
        if (path) outputs.push_back(*path);
    }
    require_distinct(outputs, inputs);
    FitRequest request{.settings = settings,
                       .recording = recording_from(arguments, settings),
                       .unset = unset_in(settings, arguments.scene)};
    choose_free(request, arguments.free);
    choose_errors(request, arguments.errors);

    std::deque<OutputFile> files;
    for (const std::string& path : outputs) files.emplace_back(path);
    const FitResult result = fit(request, ProgressBar().callback());
    write_estimates(result.estimates, dialect, files.front());
    if (arguments.residuals) write_residuals(result.settings, result.recording, dialect, files[1]);
    if (arguments.report) write_report(result, dialect, files.back());
    for (OutputFile& file : files) file.flush();
    for (OutputFile& file : files) file.commit();
    report_choices(result);
    report_findings(result);
    return 0;
}

}  // namespace spinlab::cli
