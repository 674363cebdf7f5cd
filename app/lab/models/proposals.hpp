#pragma once

// First choices of how a recording lies over a scene.

#include "app/lab/analysis/measured_columns.hpp"

namespace spinlab {

/// Sensible first choices; the motion for these settings shows where a column starts and which way it goes. Throws an
/// InputError if nothing can serve as the time.
[[nodiscard]] Recording proposed_recording(std::string name, std::shared_ptr<const Table> table, std::size_t run,
                                           const Settings& settings);
/// The same for the matches alone. A unit that has been chosen for a column of the file stays, and so do the
/// matches of other trials if they suit the scene.
[[nodiscard]] Recording with_proposed_matches(Recording recording, const Settings& settings);
/// The main measurement, if nothing tells whether it is a place or an angle of this scene. The user must then say.
[[nodiscard]] std::optional<DataColumn> place_or_angle(const Recording& recording, const Scene& scene);
/// The column to which such data then go, for "m" or "rad".
[[nodiscard]] const Column& first_column_in(std::string_view unit, const Scene& scene);
/// The unit that the file names for a column, or else the likeliest.
[[nodiscard]] std::string proposed_unit(const Recording& recording, const TableColumn& column,
                                        std::string_view scene_unit);
/// Sensible first choices for the unit, zero and direction of one pair of columns.
[[nodiscard]] Match proposed_match(const Recording& recording, const Column& column, const DataColumn& data,
                                   const Settings& settings);

}  // namespace spinlab
