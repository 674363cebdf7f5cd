#include "app/core/fit/acceleration.hpp"

#include <iostream>

#include "app/cli/recordings.hpp"
#include "app/core/lab/quantities.hpp"
#include "app/core/report/fit_text.hpp"
#include "language/printable.hpp"
#include "language/typed_text.hpp"

namespace spinlab::cli {

int measure_acceleration(const AccelerationArguments& arguments) {
    const Dialect dialect = dialect_from(arguments.table);
    require_distinct({arguments.table.out}, {arguments.file});
    const auto table =
        std::make_shared<const Table>(read_table(arguments.file, read_options_from(arguments.recording.format)));
    Recording recording = timed_recording(std::filesystem::path(arguments.file).filename().string(), table,
                                          run_from(arguments.recording, *table).value_or(0));
    choose_points(recording, arguments.recording);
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
    const std::vector<Estimate> found = accelerations_in(recording);
    if (found.empty()) {
        throw InputError(in_quotes(name_of(*recording.table, *data)) +
                         " has no steady acceleration: it swings, has fewer than five points, "
                         "or is no place, angle or rate. Choose a stretch with --from and --to, or give --column");
    }
    OutputFile file(arguments.table.out);
    write_estimates(found, dialect, file);
    file.commit();
    std::cerr << printable(found.front().label) << " = " << value_with_error(found.front()) << '\n';
    for (const std::string& sentence : assumptions_in(recording)) std::cerr << "note: " << printable(sentence) << '\n';
    return 0;
}

}  // namespace spinlab::cli
