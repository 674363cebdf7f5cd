#include "app/core/lab/readings.hpp"

#include <algorithm>
#include <limits>

#include "engine/numerics/trigonometry.hpp"
#include "language/text.hpp"
#include "language/typed_text.hpp"

namespace spinlab {
namespace {

/// The line that lies nearest to the points in the stretch is their principal axis. Distance along it counts from the
/// file's first point toward its farthest, so that neither zero nor direction changes with the stretch.
std::vector<double> distances_along(const std::vector<Vector2>& points, const std::vector<double>& times,
                                    Range stretch) {
    if (points.empty()) return {};
    Vector2 sum = Vector2::Zero();
    Eigen::Matrix2d moments = Eigen::Matrix2d::Zero();
    Vector2 farthest = Vector2::Zero();
    double count = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vector2 point = points[i] - points.front();
        if (point.squaredNorm() > farthest.squaredNorm()) farthest = point;
        if (times[i] < stretch.low || times[i] > stretch.high) continue;
        sum += point;
        moments += point * point.transpose();
        ++count;
    }
    if (count > 0) moments -= sum * sum.transpose() / count;
    const double angle = arctangent(2 * moments(0, 1), moments(0, 0) - moments(1, 1)) / 2;
    Vector2 along = moments.trace() > 0 ? direction_at(angle) : farthest.normalized();
    if (along.dot(farthest) < 0) along = -along;
    std::vector<double> distances(points.size());
    std::ranges::transform(points, distances.begin(),
                           [&](const Vector2& point) { return along.dot(point - points.front()); });
    return distances;
}

}  // namespace

Readings readings_of(const Recording& recording, const DataColumn& data) {
    const std::vector<TableColumn>& columns = recording.table->columns;
    const std::vector<double>& times = columns.at(recording.time).values;
    const std::vector<double>& first = columns.at(data.index).values;
    const std::vector<double>& second = columns.at(data.with.value_or(data.index)).values;
    Readings readings;
    std::vector<Vector2> points;
    for (std::size_t row = 0; row < times.size(); ++row) {
        if (!std::isfinite(times[row]) || !std::isfinite(first[row]) || !std::isfinite(second[row])) continue;
        readings.times.push_back(times[row]);
        if (data.with)
            points.emplace_back(first[row], second[row]);
        else
            readings.values.push_back(first[row]);
    }
    if (data.with) readings.values = distances_along(points, readings.times, recording.stretch);
    return readings;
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
