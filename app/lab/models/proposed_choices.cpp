// First choices of unit, zero and direction.

#include <algorithm>

#include "app/lab/analysis/course.hpp"
#include "app/lab/models/proposals.hpp"
#include "app/lessons/recording/quantities.hpp"
#include "app/lessons/recording/readings.hpp"

namespace spinlab {
namespace {

/// The sign of the first excursion from `rest` that is too large to be noise.
bool sets_off_negative(const std::vector<double>& values, double rest) {
    double largest = 0;
    for (const double value : values) largest = std::max(largest, std::abs(value - rest));
    const auto first = std::ranges::find_if(values, [&](double value) { return std::abs(value - rest) > largest / 3; });
    return first != values.end() && *first < rest;
}

bool is_own_column(const Table& table, const Column& column, const DataColumn& data) {
    if (data.with || table.columns[data.index].name != column.name) return false;
    return column.name.find('_') != std::string::npos || is_own_table(table);
}

/// Axes that are named as the scene's are taken as they are, since a mirror would change the signs of fitted settings.
bool shares_direction(const Table& table, const Column& column, const DataColumn& data) {
    const TableColumn& own = table.columns[data.index];
    const char axis = axis_of(column.name);
    return !data.with && ((axis != 0 && axis == axis_of(own.name)) || (own.name == column.name && !own.unit.empty()));
}

/// From the time zero to the end of the stretch, unless there are none.
Readings readings_after_start(const Recording& recording, const DataColumn& data) {
    Readings all = readings_of(recording, data);
    Readings after;
    for (std::size_t i = 0; i < all.times.size(); ++i) {
        if (all.times[i] < recording.time_zero || all.times[i] > recording.stretch.high) continue;
        after.times.push_back(all.times[i]);
        after.values.push_back(all.values[i]);
    }
    return after.times.empty() ? all : after;
}

/// A file that was zeroed already is left so, since 0 is more exact than one reading.
bool starts_at_zero(const Readings& readings, double time_zero) {
    const auto& [times, values, rows] = readings;
    const double moved = times.front() > time_zero && values.size() > 1 ? 3 * std::abs(values[1] - values[0]) : 0;
    return std::abs(values.front()) <= 4 * scatter_of(times, values) + moved;
}

/// `expected` is the scene's column from its start on, and is not empty.
Match match_to(const std::vector<double>& expected, const Recording& recording, const Column& column,
               const DataColumn& data) {
    const TableColumn& own = recording.table->columns.at(data.index);
    Match match{.column = column.name,
                .data = data,
                .unit = proposed_unit(recording, own, column.unit),
                .scale = recording.scale.value_or(PixelScale())};
    const Readings readings = readings_after_start(recording, data);
    if (readings.values.empty() || is_own_column(*recording.table, column, data)) return match;
    match.unit_is_guessed = unit_of(own).empty() && !wrapping_of(own);
    match.direction_is_guessed = true;
    const bool may_reverse = !shares_direction(*recording.table, column, data);
    if (!is_position(column.unit)) {
        // Swings show where a gyroscope's zero really lies.
        if (turning_times({readings.times, readings.values, false}).size() > 2)
            match.zero_source = ZeroSource::zeroed_file;
        // A gyroscope's three axes are right-handed, as the body's are. Their mirror image would be another body.
        if (!may_reverse && column.name.starts_with("body_w")) match.direction_is_guessed = false;
        match.reversed = may_reverse && sets_off_negative(readings.values, 0) != sets_off_negative(expected, 0);
        return match;
    }
    const double first = readings.values.front();
    const double start = expected.front();
    const bool zeroed = starts_at_zero(readings, recording.time_zero);
    match.zero_source = zeroed && start == 0 && !data.with ? ZeroSource::zeroed_file : ZeroSource::guess;
    // A leaning ladder's angle, say, is measured from where the scene measures it, unless the sensor starts at 0.
    if (start != 0 && !zeroed && !data.with) return match;
    match.reversed = may_reverse && sets_off_negative(readings.values, first) != sets_off_negative(expected, start);
    match.zero = (zeroed ? 0 : first) - (match.reversed ? -start : start) / match.unit_size();
    match.tied_start = start;
    return match;
}

std::vector<double> expected_values(const Column& column, const Settings& settings) {
    if (settings.refusal()) return {0};
    const std::vector<Column> columns = settings.scene().all_columns();
    const auto index = std::ranges::find(columns, column.name, &Column::name) - columns.begin();
    Settings short_run = settings;
    short_run.duration = std::min(settings.duration, settings.scene().duration);
    const auto motion = run(short_run);
    constexpr int samples = 64;
    std::vector<double> values;
    for (int i = 0; i <= samples; ++i) {
        const Cell cell = motion->row(motion->end() * i / samples).at(index);
        if (const double* value = std::get_if<double>(&cell)) values.push_back(*value);
    }
    return values.empty() ? std::vector<double>{0} : values;
}

/// For lengths that name no unit: metres, unless the body would then be faster than anything in a school lab.
std::string_view likeliest_length_unit(const Recording& recording) {
    constexpr double fastest = 20;
    double speed = 0;
    for (const DataColumn& data : data_columns(*recording.table, recording.run)) {
        const TableColumn& column = recording.table->columns[data.index];
        if (data.with || !unit_of(column).empty() || quantity_of(column) != "m") continue;
        const auto [times, values, rows] = readings_of(recording, data);
        if (times.size() < 5 || !(times.back() > times.front())) continue;
        const double span = (times.back() - times.front()) * size_of_unit(recording.time_unit);
        speed = std::max(speed, (std::ranges::max(values) - std::ranges::min(values)) / span);
    }
    return speed < fastest ? "m" : "cm";
}

/// It starts again at 360, or swings by more than a whole turn would be in radians.
bool looks_like_degrees(const Recording& recording, const TableColumn& column) {
    const Readings angle =
        readings_of(recording, {static_cast<std::size_t>(&column - recording.table->columns.data())});
    if (const std::optional<double> turn = wrapping_of(column)) return *turn == 360;
    return turning_times({angle.times, angle.values}).size() >= 2 &&
           std::ranges::max(angle.values) - std::ranges::min(angle.values) > 7;
}

}  // namespace

std::string proposed_unit(const Recording& recording, const TableColumn& column, std::string_view scene_unit) {
    if (unit_of(column).empty() && (scene_unit == "m" || scene_unit == "m/s"))
        return std::string(recording.scale ? "px" : likeliest_length_unit(recording)).append(scene_unit.substr(1));
    // These are Tracker's names, and it writes degrees unless it is told otherwise.
    const bool is_trackers = is_among(without_punctuation(column.name), "θ θr ω α ");
    if (unit_of(column).empty() && scene_unit.starts_with("rad") &&
        (is_trackers || (scene_unit == "rad" && looks_like_degrees(recording, column))))
        return "°" + std::string(scene_unit.substr(3));
    return std::string(unit_meant(unit_of(column), scene_unit).value_or(scene_unit));
}

Match proposed_match(const Recording& recording, const Column& column, const DataColumn& data,
                     const Settings& settings) {
    return match_to(expected_values(column, settings), recording, column, data);
}

}  // namespace spinlab
