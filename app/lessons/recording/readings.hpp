#pragma once

// A recording's numbers, still in the file's own units.

#include "app/lessons/recording/recording.hpp"

namespace spinlab {

struct Readings {
    std::vector<double> times;
    std::vector<double> values;
    std::vector<std::size_t> rows;
};

/// If the column is an angle that starts again after each turn: that turn, in its own unit.
[[nodiscard]] std::optional<double> wrapping_of(const TableColumn& column);
/// Of the rows that have a finite time and value. An angle that starts again after each turn counts on instead.
[[nodiscard]] Readings readings_of(const Recording& recording, const DataColumn& data);
/// Only those that count.
[[nodiscard]] Readings counted_readings(const Recording& recording, const DataColumn& data);
/// Both columns of `data` as the points that count.
[[nodiscard]] std::vector<Vector2> counted_points(const Recording& recording, const DataColumn& data);
/// The first row whose time is earlier than the one before it.
[[nodiscard]] std::optional<std::size_t> backward_row(const TableColumn& time);
/// Throws an InputError that names the line.
void require_forward(const Recording& recording);
/// The scatter of single values about a smooth curve through them, or 0 if there are too few to tell.
[[nodiscard]] double scatter_of(std::span<const double> times, std::span<const double> values);

}  // namespace spinlab
