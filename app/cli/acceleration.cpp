#include "app/lab/fit/acceleration.hpp"

#include <iostream>

#include "app/cli/recordings.hpp"
#include "app/lab/fit/fit_text.hpp"
#include "app/lab/fit/interpretations.hpp"
#include "app/lab/fit/trial_means.hpp"
#include "app/lab/models/proposals.hpp"
#include "app/lessons/recording/quantities.hpp"
#include "app/lessons/recording/trials.hpp"
#include "scenes/language/printable.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::cli {

namespace {

void match_main_column(Recording& recording, const AccelerationArguments& arguments) {
    const auto data = arguments.column ? data_named(recording, *arguments.column) : main_measurement(recording);
    if (!data)
        throw InputError("no column of " + recording.name +
                         " is known to be a place, an angle or a rate. Give --column");
    const TableColumn& column = recording.table->columns[data->index];
    const std::string unit =
        arguments.unit ? std::string(known_unit(*arguments.unit))
                       : proposed_unit(recording, column, quantity_of(column).empty() ? "m" : quantity_of(column));
    if (unit.empty())
        throw InputError(in_quotes(arguments.unit.value_or("")) + " is no unit of a place, an angle or a rate");
    recording.matches = {{.data = *data,
                          .unit = unit,
                          .unit_is_guessed = !arguments.unit && unit_of(column).empty(),
                          .scale = recording.scale.value_or(PixelScale())}};
    if (recording.has_pixels() && !recording.scale)
        throw InputError("the data are in pixels. Give --scale PIXELS=METRES");
    if (const std::string likelier = interpretations_of(recording).front().time_unit; likelier != recording.time_unit) {
        throw InputError(in_quotes(recording.table->columns[recording.time].name) + " in " + trial_name(recording) +
                         " names no unit, and seconds would make the motion very slow. Give --time-unit " + likelier +
                         " or --time-unit s");
    }
    if (accelerations_in(recording).empty()) {
        throw InputError(in_quotes(name_of(*recording.table, *data)) + " in " + trial_name(recording) +
                         " has no steady acceleration: it swings, has fewer than five points, "
                         "or is no place, angle or rate. Choose a stretch with --from and --to, or give --column");
    }
}

/// Their mean would be of no motion at all.
void require_one_direction(const std::vector<Recording>& trials) {
    std::vector<double> signs;
    for (const Recording& trial : trials) {
        const Estimate found = accelerations_in(trial).front();
        const bool is_clear = std::abs(found.value) > 5 * found.standard_error.value_or(0);
        signs.push_back(is_clear ? std::copysign(1, found.value) : 0);
    }
    const auto [one, other] = std::ranges::minmax_element(signs);
    if (*one * *other >= 0) return;
    throw InputError("the acceleration is negative in " + trial_name(trials[one - signs.begin()]) +
                     ", but positive in " + trial_name(trials[other - signs.begin()]) +
                     ". Give only trials that were measured in one direction");
}

}  // namespace

int measure_acceleration(const AccelerationArguments& arguments) {
    const Dialect dialect = dialect_from(arguments.table);
    require_distinct({arguments.table.out}, arguments.files);
    std::vector<Recording> trials = trials_in(arguments.files, arguments.recording);
    choose_points(trials, arguments.recording);
    std::vector<std::vector<std::string>> notes;
    for (Recording& trial : trials) {
        match_main_column(trial, arguments);
        notes.push_back(assumptions_in(trial));
        if (trials.size() > 1) std::erase(notes.back(), chosen_run(trial));
    }
    if (trials.size() > 1) require_one_direction(trials);
    const std::vector<Estimate> found = accelerations_in(as_trials(trials));
    OutputFile file(arguments.table.out);
    write_estimates(found, dialect, file);
    file.commit();
    std::cerr << printable(found.front().label) << " = " << value_with_error(found.front()) << '\n';
    report_spreads(found);
    for (const std::string& sentence : sentences_over(notes, trials))
        std::cerr << "note: " << printable(sentence) << '\n';
    return 0;
}

}  // namespace spinlab::cli
