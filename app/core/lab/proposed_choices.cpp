// First choices of unit, zero and direction.

#include <algorithm>

#include "app/core/lab/quantities.hpp"
#include "app/core/lab/readings.hpp"

namespace spinlab {
namespace {

/// The sign of the first excursion from `rest` that is too large to be noise.
bool sets_off_negative(const std::vector<double>& values, double rest) {
    double largest = 0;
    for (const double value : values) largest = std::max(largest, std::abs(value - rest));
    const auto first = std::ranges::find_if(values, [&](double value) { return std::abs(value - rest) > largest / 3; });
    return first != values.end() && *first < rest;
}

/// Spinlab's own tables are in the scene's frame already.
bool is_own_column(const Table& table, const Column& column, const DataColumn& data) {
    if (data.with || table.columns[data.index].name != column.name) return false;
    return column.name.find('_') != std::string::npos ||
           std::ranges::count(table.columns, "rotational", &TableColumn::name) > 0;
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
    const auto& [times, values] = readings;
    const double moved = times.front() > time_zero && values.size() > 1 ? 3 * std::abs(values[1] - values[0]) : 0;
    return std::abs(values.front()) <= 4 * scatter_of(times, values) + moved;
}

/// `expected` is the scene's column from its start on, and is not empty.
Match match_to(const std::vector<double>& expected, const Recording& recording, const Column& column,
               const DataColumn& data) {
    const std::string& written = recording.table->columns.at(data.index).unit;
    Match match{column.name, data, std::string(unit_meant(written, column.unit).value_or(column.unit))};
    const Readings readings = readings_after_start(recording, data);
    if (readings.values.empty() || is_own_column(*recording.table, column, data)) return match;
    match.unit_is_guessed = written.empty();
    match.direction_is_guessed = true;
    const bool may_reverse = !shares_direction(*recording.table, column, data);
    if (!is_position(column.unit)) {
        match.reversed = may_reverse && sets_off_negative(readings.values, 0) != sets_off_negative(expected, 0);
        return match;
    }
    const double first = readings.values.front();
    const double start = expected.front();
    const bool zeroed = starts_at_zero(readings, recording.time_zero);
    // A leaning ladder's angle, say, is measured from where the scene measures it, unless the sensor starts at 0.
    if (start != 0 && !zeroed && !data.with) return match;
    match.reversed = may_reverse && sets_off_negative(readings.values, first) != sets_off_negative(expected, start);
    match.zero = (zeroed ? 0 : first) - (match.reversed ? -start : start) / size_of_unit(match.unit);
    match.tied_start = start;
    return match;
}

std::vector<double> course_of(const Column& column, const Settings& settings) {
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

}  // namespace

Match proposed_match(const Recording& recording, const Column& column, const DataColumn& data,
                     const Settings& settings) {
    return match_to(course_of(column, settings), recording, column, data);
}

Recording with_time(Recording recording, std::size_t time) {
    recording.time = time;
    recording.time_unit = unit_meant(recording.table->columns.at(time).unit, "s").value_or("s");
    recording.time_unit_is_guessed = recording.table->columns[time].unit.empty();
    const std::vector<double> times = readings_of(recording, {time}).times;
    if (times.empty()) return recording;
    const auto [first, last] = std::ranges::minmax(times);
    recording.stretch = {first, last};
    // A table that only leaves out its first rows, as one of light gates does, keeps its clock.
    const bool clock_starts_at_zero = first > 0 && times.size() > 1 && first <= 3 * (times[1] - times[0]);
    recording.time_zero = clock_starts_at_zero ? 0 : first;
    return recording;
}

}  // namespace spinlab
