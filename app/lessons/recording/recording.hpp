#pragma once

// A student's measurement, and the choices that lay it over a scene.

#include <memory>

#include <map>
#include "app/tables/table.hpp"
#include "app/tables/units.hpp"
#include "scenes/run.hpp"

namespace spinlab {

/// A column of the file, or the distance along the straight line that two of them trace.
struct DataColumn {
    std::size_t index = 0;
    std::optional<std::size_t> with;

    bool operator==(const DataColumn&) const = default;
};

enum class ZeroSource : std::uint8_t {
    user,
    /// The file starts at 0, as far as its noise can tell.
    zeroed_file,
    guess
};

/// A length in the picture of a video, and what it is in metres.
struct PixelScale {
    double pixels = 1;
    double length = 1e-3;
    double length_error = 0;

    bool operator==(const PixelScale&) const = default;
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
    ZeroSource zero_source = ZeroSource::user;
    /// The recording's, or a stand-in by which pixels can be drawn until it has one.
    PixelScale scale;

    /// How many of the scene's unit one of the data's is.
    [[nodiscard]] double unit_size() const;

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
    /// Nobody has said when the motion starts, so a fit finds that out too.
    bool time_zero_is_guessed = false;
    std::optional<PixelScale> scale;
    /// Rows of the table that do not count, in rising order.
    std::vector<std::size_t> left_out;
    /// The standard errors of those of the scene's settings that the student has measured.
    std::map<std::string, double> errors;
    /// Its times were taken from the release, at which the body was at rest at 0.
    bool is_by_stopwatch = false;
    /// Further recordings of the same experiment, and how many of them come before this one.
    std::vector<Recording> other_trials;
    std::size_t trial = 0;

    void choose_time_unit(std::string_view chosen);
    /// Throws an InputError unless both of its numbers are above 0.
    void choose_scale(PixelScale chosen);
    /// Throws an InputError if it is negative. With 0 the setting counts as exact.
    void choose_error(const Setting& setting, double error);
    void set_left_out(std::size_t row, bool is_left_out);
    [[nodiscard]] bool has_pixels() const;
    /// What the window counts the file's time from: 0, or the first row if that is a logger's timestamp.
    [[nodiscard]] double clock_origin() const;
    /// Whether a row with this time lies in the stretch and is not left out.
    [[nodiscard]] bool counts(std::size_t row, double at) const;
    /// Tables are compared by their content.
    bool operator==(const Recording& other) const;
};

/// What can be chosen from one run of a table: its columns of numbers, and the distance along its x and y.
[[nodiscard]] std::vector<DataColumn> data_columns(const Table& table, std::size_t run);
/// The user's own text.
[[nodiscard]] std::string name_of(const Table& table, const DataColumn& data);

/// Spinlab's own tables are in the scene's frame already.
[[nodiscard]] bool is_own_table(const Table& table);
/// With this time column, and sensible first choices for its unit, its zero and the stretch.
[[nodiscard]] Recording with_time(Recording recording, std::size_t time);
/// A sentence on which of the file's runs it is, or nothing if there is only one.
[[nodiscard]] std::string chosen_run(const Recording& recording);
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
    /// Where each point stands in the table.
    std::vector<std::size_t> rows;

    struct Point {
        double time = 0;
        double value = 0;
        std::size_t row = 0;
    };
    /// These are not among the others.
    std::vector<Point> left_out;

    [[nodiscard]] std::span<const double> counted_times() const { return std::span(times).subspan(begin, end - begin); }
    [[nodiscard]] std::span<const double> counted_values() const {
        return std::span(values).subspan(begin, end - begin);
    }
};

/// Without its `column`. Throws an InputError that names the line if time runs backward.
[[nodiscard]] Series series_of(const Recording& recording, const Match& match);

/// One for each match.
[[nodiscard]] std::vector<Series> series_of(const Recording& recording, const Scene& scene);

/// How their files were laid out does not count.
[[nodiscard]] bool is_same_table(const Table& one, const Table& other);

}  // namespace spinlab
