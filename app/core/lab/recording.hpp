#pragma once

// A student's measurement, and the choices that lay it over a scene.

#include <memory>

#include "app/core/tables/table.hpp"
#include "scenes/run.hpp"

namespace spinlab {

/// A column of the file, or the distance along the straight line that two of them trace.
struct DataColumn {
    std::size_t index = 0;
    std::optional<std::size_t> with;

    bool operator==(const DataColumn&) const = default;
};

struct Match {
    /// One of `Scene::all_columns`.
    std::string column;
    DataColumn data;
    /// One of `units_for` the scene's column.
    std::string unit;
    /// The reading, in that unit, at which the scene's column is 0.
    double zero = 0;
    bool reversed = false;
    /// What neither the file nor the user has said. A fit tries the alternatives.
    bool unit_is_guessed = false;
    bool direction_is_guessed = false;
    /// The scene's starting value, if the zero was found by laying the first reading on it.
    double tied_start = 0;

    // These are the user's choices, so they end the guessing. The first reading stays where it lies.
    void choose_unit(std::string_view chosen);
    void choose_direction(bool is_reversed);
    void choose_zero(double reading);

    /// How the choices came about does not count.
    bool operator==(const Match& other) const;
};

struct Recording {
    /// Of the file, without its folder.
    std::string name;
    std::shared_ptr<const Table> table;
    /// Among `Table::runs`, if there are any.
    std::size_t run = 0;
    std::size_t time = 0;
    std::string time_unit = "s";
    /// The file's time at which the scene starts, and the stretch that counts, both in `time_unit`.
    double time_zero = 0;
    Range stretch;
    std::vector<Match> matches;
    bool time_unit_is_guessed = false;

    void choose_time_unit(std::string_view chosen);
    /// Tables are compared by their content.
    bool operator==(const Recording& other) const;
};

/// The units in which a quantity of this SI unit may be measured, that one first.
[[nodiscard]] std::vector<std::string_view> units_for(std::string_view scene_unit);
/// How many of the scene's unit one of these is.
[[nodiscard]] double size_of_unit(std::string_view unit);

/// What can be chosen from one run of a table: its columns of numbers, and the distance along its x and y.
[[nodiscard]] std::vector<DataColumn> data_columns(const Table& table, std::size_t run);
/// The user's own text.
[[nodiscard]] std::string name_of(const Table& table, const DataColumn& data);

/// Sensible first choices; the motion for these settings shows where a column starts and which way it goes. Throws an
/// InputError if nothing can serve as the time.
[[nodiscard]] Recording proposed_recording(std::string name, std::shared_ptr<const Table> table, std::size_t run,
                                           const Settings& settings);
/// The same for the unit, zero and direction of one pair of columns.
[[nodiscard]] Match proposed_match(const Recording& recording, const Column& column, const DataColumn& data,
                                   const Settings& settings);
/// The same for the unit, zero and stretch of another time column.
[[nodiscard]] Recording with_time(Recording recording, std::size_t time);
/// Sentences on what had to be assumed, such as a unit that the file does not name.
[[nodiscard]] std::vector<std::string> assumptions_in(const Recording& recording);

/// One match's points, in the scene's time and units. Rows with a blank are left out.
struct Series {
    /// Among `Scene::all_columns`.
    std::size_t column = 0;
    std::vector<double> times;
    std::vector<double> values;
    /// Those from `begin` up to, but without, `end` lie in the stretch.
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// One for each match. Throws an InputError that names the line if time runs backward.
[[nodiscard]] std::vector<Series> series_of(const Recording& recording, const Scene& scene);

}  // namespace spinlab
