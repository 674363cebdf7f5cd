#include "app/window/lab/plane_chart.hpp"

#include "app/lab/fit/model_curve.hpp"
#include "app/lessons/recording/readings.hpp"
#include "app/lessons/recording/straight_line.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

const Match* match_with(const Recording& recording, const DataColumn& data) {
    const auto found = std::ranges::find(recording.matches, data, &Match::data);
    return found == recording.matches.end() ? nullptr : &*found;
}

/// Where the model goes during the stretch, as the file would have it.
std::vector<Vector2> model_path(const Recording& recording, const ShownRun& shown,
                                const std::array<const Match*, 2>& matches) {
    constexpr int pieces = 300;
    std::vector<Vector2> path(pieces + 1);
    const double second = size_of_unit(recording.time_unit);
    for (int axis = 0; const Match* match : matches) {
        const ModelCurve curve(
            *shown.run, std::ranges::find(shown.columns, match->column, &Column::name) - shown.columns.begin(), "m");
        const double from = (recording.stretch.low - recording.time_zero) * second;
        const double to = std::min((recording.stretch.high - recording.time_zero) * second, curve.end());
        for (int i = 0; i <= pieces; ++i)
            path[i][axis] = match->zero + (match->reversed ? -1 : 1) * curve.at(std::lerp(from, to, 1.0 * i / pieces)) /
                                              match->unit_size();
        ++axis;
    }
    return path;
}

}  // namespace

PlaneChart::PlaneChart(Session& session) : session_(session) {
    setObjectName("plane_chart");
    setAccessibleName(ui("The points in the plane"));
    setMinimumSize(50, 50);
    setFocusPolicy(Qt::NoFocus);
}

std::optional<DataColumn> PlaneChart::plane_of(const Recording& recording) {
    const std::vector<DataColumn> all = data_columns(*recording.table, recording.run);
    return !all.empty() && all.back().with ? std::optional(all.back()) : std::nullopt;
}

void PlaneChart::add_curve(const std::vector<Vector2>& points) {
    auto* curve = new QCPCurve(xAxis, yAxis);
    curve->setPen(QPen(ink(Colour::black), 1.5 * look().line_scale()));
    for (const Vector2& point : points) curve->addData(point.x(), point.y());
}

void PlaneChart::refresh() {
    clearPlottables();
    style_plot(*this);
    const SharedMeasured measured = session_.document.measured();
    const std::optional<DataColumn> plane = measured ? plane_of(measured->recording) : std::nullopt;
    if (!plane) return replot(rpQueuedReplot);
    const Recording& recording = measured->recording;
    const Match* distance = match_with(recording, *plane);
    const std::array axes{match_with(recording, {plane->index}), match_with(recording, {plane->with.value_or(0)})};
    const Match* scaled = distance ? distance : axes[0] ? axes[0] : axes[1];
    for (const auto& [axis, index] : {std::pair(xAxis, plane->index), {yAxis, plane->with.value_or(0)}}) {
        const TableColumn& column = recording.table->columns.at(index);
        style_axis(*axis, scaled ? scaled->unit : column.unit);
        axis->setLabel(qt(column.name));
        axis->setLabelPadding(axis == yAxis ? 5 : 0);
    }
    yAxis->setRangeReversed(axes[1] && axes[1]->reversed);

    const std::vector<Vector2> points = counted_points(recording, *plane);
    QCPGraph* dots = addGraph();
    style_points(*dots, true, points.size());
    for (std::size_t i = 0; i < points.size(); i += 1 + points.size() / 1500)
        dots->addData(points[i].x(), points[i].y());
    rescaleAxes();
    across_ = xAxis->range();
    up_ = yAxis->range();
    const SharedRun shown = session_.runner.shown();
    if (const auto line = distance ? line_through(points) : std::nullopt) {
        const auto reach = [&](const Vector2& point) { return line->along.dot(point - line->centre); };
        const auto [first, last] = std::ranges::minmax(points, {}, reach);
        add_curve({line->centre + reach(first) * line->along, line->centre + reach(last) * line->along});
    } else if (axes[0] && axes[1] && &shown->run->scene() == &session_.document.topic() && session_.results()) {
        add_curve(model_path(recording, *shown, axes));
    }
    replot(rpQueuedReplot);
}

// The numbers on the axes decide how much room is left, and that decides the ranges.
void PlaneChart::updateLayout() {
    for (int pass = 0; pass < 2; ++pass) {
        QCustomPlot::updateLayout();
        const QSizeF room = axisRect()->size().expandedTo({1, 1});
        const double per_pixel = 1.1 * std::max(across_.size() / room.width(), up_.size() / room.height());
        xAxis->setRange(across_.center(), per_pixel * room.width(), Qt::AlignCenter);
        yAxis->setRange(up_.center(), per_pixel * room.height(), Qt::AlignCenter);
    }
    QCustomPlot::updateLayout();
}

}  // namespace spinlab::window
