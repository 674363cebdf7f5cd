#include "app/lab/analysis/measured_columns.hpp"

#include <algorithm>

#include "app/lab/analysis/clock.hpp"
#include "app/lab/analysis/course.hpp"
#include "app/lab/analysis/stopwatch.hpp"
#include "app/lessons/recording/quantities.hpp"
#include "app/lessons/recording/readings.hpp"
#include "engine/numerics/least_squares.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/text.hpp"

namespace spinlab {
namespace {

/// As a share of one tick.
constexpr double logger_jitter = 0.1;

/// It goes up by exactly 1 from row to row.
bool counts_rows(const TableColumn& column) {
    const auto steps_otherwise = [](double one, double next) { return next - one != 1; };
    return std::ranges::adjacent_find(column.values, steps_otherwise) == column.values.end();
}

/// One that is called so, or else one that never falls. If there is neither, the first will be refused.
std::size_t time_among(const Table& table, const std::vector<DataColumn>& choices) {
    for (const DataColumn& data : choices) {
        if (quantity_of(table.columns[data.index]) == "s") return data.index;
    }
    const auto may_be_time = [&](const DataColumn& data) {
        const TableColumn& column = table.columns[data.index];
        return quantity_of(column).empty() && !backward_row(column) && extent_of(column) > 0;
    };
    const auto first = std::ranges::find_if(choices, may_be_time);
    if (first == choices.end()) return choices.front().index;
    const bool is_before_time = choices.end() - first > 2 && counts_rows(table.columns[first->index]) &&
                                may_be_time(first[1]) && ticks_evenly(table.columns[first[1].index], logger_jitter);
    return first[is_before_time ? 1 : 0].index;
}

/// A sensor that is not plugged in gives one number, or mere noise.
bool is_dead(const Recording& recording, const DataColumn& data) {
    constexpr std::size_t enough_to_tell = 20;
    if (data.with) return false;
    const Readings readings = counted_readings(recording, data);
    const Eigen::ArrayXd values = vector_of(readings.values);
    if (values.size() < 2) return false;
    const double noise = readings.values.size() < enough_to_tell ? 0 : scatter_of(readings.times, readings.values);
    return values.minCoeff() == values.maxCoeff() || std::sqrt((values - values.mean()).square().mean()) < 1.2 * noise;
}

}  // namespace

double extent_of(const TableColumn& column) {
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    for (const double value : column.values) {
        if (!std::isfinite(value)) continue;
        low = std::min(low, value);
        high = std::max(high, value);
    }
    return high - low;
}

std::vector<DataColumn> measured_columns(const Recording& recording) {
    const Table& table = *recording.table;
    std::vector<DataColumn> choices = data_columns(table, recording.run);
    std::erase_if(choices,
                  [&](const DataColumn& data) { return data.index == recording.time || data.with == recording.time; });
    std::vector<DataColumn> moving = choices;
    std::erase_if(moving, [&](const DataColumn& data) {
        const TableColumn& column = table.columns[data.index];
        return (quantity_of(column).empty() && ticks_evenly(column, logger_jitter)) || is_dead(recording, data);
    });
    return moving.empty() ? choices : moving;
}

std::vector<DataColumn> measuring(std::string_view unit, const Table& table, std::vector<DataColumn> choices) {
    std::erase_if(choices, [&](const DataColumn& data) {
        const TableColumn& column = table.columns[data.index];
        return quantity_of(column) != unit || (unit.empty() && !column.unit.empty());
    });
    return choices;
}

// Of a sensor's axes, the motion is along the one that changes most. Their absolute value has lost its sign.
DataColumn clearest_of(const Table& table, const std::vector<DataColumn>& choices) {
    if (choices.back().with) return choices.back();
    const auto along_axis = [&](const DataColumn& data) {
        const TableColumn& column = table.columns[data.index];
        return axis_of(column.name) != 0 ? extent_of(column) : 0;
    };
    const auto whole =
        std::ranges::find(choices, "v", [&](const DataColumn& data) { return table.columns[data.index].name; });
    return whole != choices.end() ? *whole : std::ranges::max(choices, {}, along_axis);
}

Recording timed_recording(std::string name, std::shared_ptr<const Table> table, std::size_t run) {
    table = with_clocks_in_seconds(std::move(table), name);
    if (std::optional<Recording> trials = stopwatch_trials(name, *table)) return std::move(*trials);
    const std::vector<DataColumn> choices = data_columns(*table, run);
    if (choices.size() < 2)
        throw InputError(i18n("%1 needs two columns of numbers: the time, and what was measured", {name}));
    const std::size_t time = time_among(*table, choices);
    return with_time({.name = std::move(name), .table = std::move(table), .run = run}, time);
}

std::optional<DataColumn> main_measurement(const Recording& recording) {
    const std::vector<DataColumn> choices = measured_columns(recording);
    for (const std::string_view unit : {"m", "rad", "m/s", "rad/s", ""}) {
        const std::vector<DataColumn> alike = measuring(unit, *recording.table, choices);
        if (!alike.empty()) return clearest_of(*recording.table, alike);
    }
    return std::nullopt;
}

}  // namespace spinlab
