#include "app/lessons/recording/readings.hpp"

#include <algorithm>
#include <limits>

#include <numbers>
#include "app/lessons/recording/quantities.hpp"
#include "app/lessons/recording/straight_line.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab {
namespace {

/// Distance along the line counts from the file's first point toward its farthest, so that neither zero nor direction
/// changes with the stretch.
std::vector<double> distances_along(const std::vector<Vector2>& points, const std::vector<Vector2>& counted) {
    if (points.empty()) return {};
    const auto reach = [&](const Vector2& point) { return (point - points.front()).squaredNorm(); };
    const Vector2 farthest = std::ranges::max(points, {}, reach) - points.front();
    const std::optional<StraightLine> line = line_through(counted);
    Vector2 along = line ? line->along : farthest.normalized();
    if (along.dot(farthest) < 0) along = -along;
    std::vector<double> distances(points.size());
    std::ranges::transform(points, distances.begin(),
                           [&](const Vector2& point) { return along.dot(point - points.front()); });
    return distances;
}

/// `visit(row, time, point)` for each row that is whole. A single column gives both coordinates.
template <typename Visit>
void for_each_reading(const Recording& recording, const DataColumn& data, const Visit& visit) {
    const std::vector<TableColumn>& columns = recording.table->columns;
    const std::vector<double>& times = columns.at(recording.time).values;
    const std::vector<double>& first = columns.at(data.index).values;
    const std::vector<double>& second = columns.at(data.with.value_or(data.index)).values;
    for (std::size_t row = 0; row < times.size(); ++row) {
        if (std::isfinite(times[row]) && std::isfinite(first[row]) && std::isfinite(second[row]))
            visit(row, times[row], Vector2(first[row], second[row]));
    }
}

}  // namespace

std::optional<double> wrapping_of(const TableColumn& column) {
    if (quantity_of(column) != "rad") return std::nullopt;
    std::vector<double> angles = column.values;
    std::erase_if(angles, [](double angle) { return !std::isfinite(angle); });
    if (angles.empty()) return std::nullopt;
    const double range = std::ranges::max(angles) - std::ranges::min(angles);
    const std::string_view unit = known_unit(unit_of(column));
    const double turn = unit == "°" || (unit.empty() && range > 7) ? 360 : 2 * std::numbers::pi / size_of_unit(unit);
    const auto wraps = [&](double one, double next) { return std::abs(next - one) > 0.75 * turn; };
    return range < 1.02 * turn && std::ranges::adjacent_find(angles, wraps) != angles.end() ? std::optional(turn)
                                                                                            : std::nullopt;
}

Readings readings_of(const Recording& recording, const DataColumn& data) {
    Readings readings;
    std::vector<Vector2> points;
    for_each_reading(recording, data, [&](std::size_t row, double time, const Vector2& point) {
        readings.times.push_back(time);
        readings.rows.push_back(row);
        if (data.with)
            points.push_back(point);
        else
            readings.values.push_back(point.x());
    });
    if (data.with) readings.values = distances_along(points, counted_points(recording, data));
    if (const auto turn = data.with ? std::nullopt : wrapping_of(recording.table->columns[data.index])) {
        std::vector<double>& angles = readings.values;
        for (std::size_t i = 1; i < angles.size(); ++i)
            angles[i] -= *turn * std::round((angles[i] - angles[i - 1]) / *turn);
    }
    return readings;
}

Readings counted_readings(const Recording& recording, const DataColumn& data) {
    const Readings all = readings_of(recording, data);
    Readings counted;
    for (std::size_t i = 0; i < all.times.size(); ++i) {
        if (!recording.counts(all.rows[i], all.times[i])) continue;
        counted.times.push_back(all.times[i]);
        counted.values.push_back(all.values[i]);
        counted.rows.push_back(all.rows[i]);
    }
    return counted;
}

std::vector<Vector2> counted_points(const Recording& recording, const DataColumn& data) {
    std::vector<Vector2> points;
    for_each_reading(recording, data, [&](std::size_t row, double time, const Vector2& point) {
        if (recording.counts(row, time)) points.push_back(point);
    });
    return points;
}

std::optional<std::size_t> backward_row(const TableColumn& time) {
    double latest = -std::numeric_limits<double>::infinity();
    for (std::size_t row = 0; row < time.values.size(); ++row) {
        if (!std::isfinite(time.values[row])) continue;
        if (time.values[row] < latest) return row;
        latest = time.values[row];
    }
    return std::nullopt;
}

void require_forward(const Recording& recording) {
    const TableColumn& time = recording.table->columns.at(recording.time);
    if (const auto row = backward_row(time)) {
        throw InputError(at_line(recording.name, recording.table->lines[*row],
                                 i18n("time runs backward: %1 falls to %2. Each row must be later than the one above",
                                      {in_quotes(time.heading), brief(time.values[*row])})));
    }
}

// The third divided difference of four neighbours is 0 on any parabola. With its weights scaled to length 1, it
// scatters as one value does. The median ignores kinks, and is 0.6745 σ for normal noise.
double scatter_of(std::span<const double> times, std::span<const double> values) {
    std::vector<double> sizes;
    for (std::size_t first = 0; first + 4 <= values.size(); first += 1 + values.size() / 2000) {
        Eigen::Vector4d weights = Eigen::Vector4d::Ones();
        for (int i = 0; i < 4; ++i) {
            for (int k = 1; k < 4; ++k) weights[i] /= times[first + i] - times[first + (i + k) % 4];
        }
        const double size = std::abs(weights.normalized().dot(Eigen::Vector4d(&values[first])));
        if (std::isfinite(size)) sizes.push_back(size);
    }
    if (sizes.empty()) return 0;
    const auto middle = sizes.begin() + std::ssize(sizes) / 2;
    std::ranges::nth_element(sizes, middle);
    return *middle / 0.6745;
}

}  // namespace spinlab
