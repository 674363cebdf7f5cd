#pragma once

#include <numbers>

#include "app/presenter/shown_run.hpp"

namespace spinlab::presenter {

/// Every column of a run, at times close enough to draw through.
struct Traces {
    /// Unfinished if it is stopped.
    explicit Traces(SharedRun source, const std::stop_token& stop = {});

    SharedRun shown;
    /// In the order of `ShownRun::columns`, so the time is first. Angles are in degrees, and an empty cell is NaN.
    std::vector<std::vector<double>> columns;
};

/// The present run, and then its ghosts.
using TracedRuns = std::vector<std::shared_ptr<const Traces>>;

[[nodiscard]] TracedRuns traced(const std::vector<SharedRun>& runs);

/// The indices of the named columns, with one list for each unit. Unknown names and columns of words are left out.
[[nodiscard]] std::vector<std::vector<std::size_t>> grouped_by_unit(const std::vector<Column>& columns,
                                                                    const std::vector<std::string>& names);

[[nodiscard]] inline std::string_view plotted_unit(const Column& column) {
    return column.unit == "rad" ? "°" : column.unit;
}

[[nodiscard]] inline double plotted_factor(const Column& column) {
    return column.unit == "rad" ? 180 / std::numbers::pi : 1;
}

/// What the columns, which share a unit, are a measure of.
[[nodiscard]] std::string axis_title(const std::vector<Column>& all, const std::vector<std::size_t>& columns);

/// Those that the picture gives these columns' bodies or arrows, if each has one of its own, and otherwise a series.
[[nodiscard]] std::vector<Colour> curve_colours(const ShownRun& shown, const std::vector<std::size_t>& columns);
/// The times that the plots span.
[[nodiscard]] Range plotted_times(const ShownRun& shown);
/// Magnified about a time. Nothing, once the whole run is in view.
[[nodiscard]] std::optional<Range> zoomed_times(const ShownRun& shown, const std::optional<Range>& zoom, double at,
                                                double factor);
/// To a round time near `t`. It does not pass the other.
[[nodiscard]] Range with_cursor_moved(const ShownRun& shown, Range cursors, bool is_later, double t);
/// A line for the time, and one for each column.
[[nodiscard]] std::vector<std::string> values_at(const ShownRun& shown, const std::vector<std::size_t>& columns,
                                                 double t);
/// A line for the time between the cursors, and one for what they read of each of these columns.
[[nodiscard]] std::vector<std::string> readings_of(const ShownRun& shown, const std::vector<std::size_t>& columns);
/// Of the curves, the one that passes nearest to a point of their plot, and whether that point is in its upper half.
[[nodiscard]] std::pair<std::size_t, bool> peak_near(const Traces& traces, const std::vector<std::size_t>& columns,
                                                     double t, double level);
/// For a tick of an axis.
[[nodiscard]] std::string tick_label(double value, std::string_view unit);
/// The stretches in which the body that a column belongs to is slipping.
[[nodiscard]] std::vector<Stretch> slipping_stretches(const ShownRun& shown, std::size_t column);
/// The least and the most that an axis must hold for these columns. It holds 0 unless it is zoomed, and is never as
/// narrow as rounding.
[[nodiscard]] std::pair<double, double> extent_of(const TracedRuns& runs, const std::vector<std::size_t>& columns);

}  // namespace spinlab::presenter
