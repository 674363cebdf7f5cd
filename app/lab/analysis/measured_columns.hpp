#pragma once

// Which columns of a table are the time and the measurements, as far as the table alone tells.

#include "app/lessons/recording/recording.hpp"

namespace spinlab {

/// A recording with its time chosen, and no matches. A stopwatch table with repeats gives several trials. Throws an
/// InputError if nothing can serve as the time.
[[nodiscard]] Recording timed_recording(std::string name, std::shared_ptr<const Table> table, std::size_t run);
/// The column that shows the motion best: a distance, an angle, or else a velocity or a spin.
[[nodiscard]] std::optional<DataColumn> main_measurement(const Recording& recording);
/// What may have been measured: all but the time, dead columns, and any nameless one that only counts along with the
/// time.
[[nodiscard]] std::vector<DataColumn> measured_columns(const Recording& recording);
/// Those of the choices whose quantity has this unit.
[[nodiscard]] std::vector<DataColumn> measuring(std::string_view unit, const Table& table,
                                                std::vector<DataColumn> choices);
/// The one that shows the motion best, among choices of one quantity.
[[nodiscard]] DataColumn clearest_of(const Table& table, const std::vector<DataColumn>& choices);
/// From its least value to its largest.
[[nodiscard]] double extent_of(const TableColumn& column);

}  // namespace spinlab
