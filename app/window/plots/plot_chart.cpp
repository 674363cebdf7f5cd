#include "app/window/plots/plot_chart.hpp"

#include "app/window/plots/plot_annotations.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

/// How many times the height of the plot a curve goes up and down.
double swings_of(const std::vector<double>& values, std::pair<double, double> extent) {
    double travel = 0;
    for (std::size_t i = 1; i < values.size(); ++i) travel += std::fmax(0.0, std::abs(values[i] - values[i - 1]));
    return travel / (extent.second - extent.first);
}

}  // namespace

PlotChart::PlotChart(QWidget* parent) : QCustomPlot(parent) {
    // Its buffers cannot be painted on if they are empty.
    setMinimumSize(50, 50);
    setMouseTracking(true);

    clear();
    new PlotDrawing(*this, "grid", [this](QCPPainter& painter) {
        if (abscissa_ > 0) return;
        for (const Plot& plot : plots_) {
            draw_slipping(painter, *plot.area, *runs_.front(), plot.columns);
            draw_events(painter, *plot.area, *runs_.front()->shown->run);
        }
    });
    new PlotDrawing(*this, "legend", [this](QCPPainter& painter) {
        for (const Plot& plot : abscissa_ == 0 ? std::span(plots_) : std::span<Plot>())
            draw_readings(painter, *plot.area, *runs_.front()->shown, plot.columns);
        draw_names(painter);
    });
    // The cursor is painted over the finished buffer, which is cheaper than clearing and blending a second one.
    layer("overlay")->setMode(QCPLayer::lmLogical);
}

void PlotChart::clear() {
    clearPlottables();
    plotLayout()->clear();
    plotLayout()->setColumnSpacing(0);
    plotLayout()->setRowSpacing(0);
    plots_.clear();

    common_entries_.clear();
    readings_.clear();
    style_plot(*this);
}

void PlotChart::show_notice(const QString& text) {
    clear();
    runs_.clear();
    notice_ = text;
    setAccessibleDescription(text);
    replot(rpQueuedReplot);
}

void PlotChart::show_runs(TracedRuns runs, const std::vector<std::string>& columns, bool hold_axes) {
    const auto groups = presenter::grouped_by_unit(runs.front()->shown->columns, columns);
    if (groups.empty()) return show_notice(ui("Choose the quantities to plot."));
    const std::vector<Plot> before = std::move(plots_);
    clear();
    runs_ = std::move(runs);
    column_count_ = columns.size();
    const auto along = presenter::grouped_by_unit(runs_.front()->shown->columns, {abscissa_name_});
    abscissa_ = along.empty() ? 0 : along.front().front();
    is_stacked_ = is_tall();
    QStringList spoken;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        Plot& plot =
            plots_.emplace_back(Plot{new QCPAxisRect(this), groups[i], presenter::extent_of(runs_, groups[i])});
        if (hold_axes && i < before.size() && before[i].columns == plot.columns) {
            plot.extent = {std::min(plot.extent.first, before[i].extent.first),
                           std::max(plot.extent.second, before[i].extent.second)};
        }
        const auto place = static_cast<int>(i);
        plotLayout()->addElement(is_stacked_ ? place : 0, is_stacked_ ? 0 : place, plot.area);
        fill(plot);
        for (const LegendEntry& entry : plot.entries) spoken << without_subscripts(entry.label);
    }
    name_shading_and_ghosts();
    constexpr std::size_t most_readings = 4;
    std::vector<std::size_t> all;
    for (const auto& group : groups) all.insert(all.end(), group.begin(), group.end());
    const std::vector<std::string> lines = readings_of(*runs_.front()->shown, all);
    for (std::size_t i = 1; i < std::min(lines.size(), most_readings + 1); ++i)
        readings_.emplace_back(i == 1 ? lines[0] + ".  " + lines[1] : lines[i], scaled(font(), 0.93));
    const std::string names = spoken.join(", ").toStdString();
    setAccessibleDescription(abscissa_ == 0 ? ui("Against time: %1. The arrow keys move the time.", {names})
                                            : ui("Against %1: %2. The arrow keys move the time.",
                                                 {runs_.front()->shown->columns[abscissa_].label, names}));
    replot(rpQueuedReplot);
}

void PlotChart::fill(Plot& plot) {
    const auto& columns = runs_.front()->shown->columns;
    QCPAxis& across = *plot.area->axis(QCPAxis::atBottom);
    QCPAxis& value = *plot.area->axis(QCPAxis::atLeft);
    style_axis(across, plotted_unit(columns[abscissa_]));
    across.setLabel(without_subscripts(columns[abscissa_].label));
    value.setLabel(qt(presenter::axis_title(columns, plot.columns)));
    style_axis(value, plotted_unit(columns[plot.columns.front()]));
    for (QCPAxis* axis : {&across, &value}) {
        axis->setLayer("axes");
        axis->grid()->setLayer("background");
    }
    double end = 0;
    for (const auto& traces : runs_) end = std::max(end, traces->shown->run->end());
    const auto [least, most] =
        abscissa_ > 0 ? presenter::extent_of(runs_, {abscissa_}) : std::pair(0.0, end > 0 ? end : 1);
    across.setRange(least, most);
    if (const ShownRun& shown = *runs_.front()->shown; abscissa_ == 0 && shown.outlook.zoom && end > 0)
        across.setRange(plotted_times(shown).low, plotted_times(shown).high);
    plot.area->setAutoMargins(QCP::msLeft | QCP::msBottom);
    plot.area->setMinimumMargins({em(*this, 1), 0, 0, 0});
    plot.area->setMinimumSize(1, 1);
    plot.area->setSizeConstraintRect(QCPLayoutElement::scrOuterRect);

    const std::vector<Colour> colours = presenter::curve_colours(*runs_.front()->shown, plot.columns);
    for (std::size_t i = 0; i < plot.columns.size(); ++i) {
        plot.entries.push_back({columns[plot.columns[i]].label, curve_style(i, colours[i])});
    }
    for (std::size_t i = 0; measured_ && abscissa_ == 0 && i < measured_->series.size(); ++i) {
        if (std::ranges::count(plot.columns, measured_->series[i].column) > 0) add_points(plot, measured_->series[i]);
    }
    // The present run is drawn last, over its ghosts.
    for (std::size_t run = runs_.size(); run-- > 0;) {
        for (std::size_t i = 0; i < plot.columns.size(); ++i) add_curve(plot, run, i);
    }
}

// Wide or dashed lines that swing often merge into one patch. They are slow to draw too, so the more curves there are,
// the sooner each is drawn thin.
double PlotChart::most_wide_swings(bool present) const {
    const auto curves = static_cast<double>(column_count_ * (present ? 1 : runs_.size() - 1));
    return std::min(40.0, (present ? 200 : 120) / curves);
}

void PlotChart::add_curve(const Plot& plot, std::size_t run, std::size_t index) {
    const std::vector<double>& values = runs_[run]->columns[plot.columns[index]];
    CurveStyle style = run == 0 ? plot.entries[index].style.value_or(CurveStyle()) : ghost_style(run - 1);
    if (swings_of(values, plot.extent) > most_wide_swings(run == 0)) style.pen = QPen(style.pen.color(), 0);
    if (abscissa_ > 0) {
        // The plot owns it.
        auto* curve = new QCPCurve(plot.area->axis(QCPAxis::atBottom), plot.area->axis(QCPAxis::atLeft));
        const std::vector<double>& along = runs_[run]->columns[abscissa_];
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (!std::isnan(along[i] + values[i])) curve->addData(along[i], values[i]);
        }
        return curve->setPen(style.pen);
    }
    QCPGraph* graph = addGraph(plot.area->axis(QCPAxis::atBottom), plot.area->axis(QCPAxis::atLeft));
    const std::vector<double>& times = runs_[run]->columns.front();
    graph->setData({times.begin(), times.end()}, {values.begin(), values.end()}, true);
    graph->setPen(style.pen);
}

void PlotChart::add_points(Plot& plot, const Series& series) {
    const Column& column = runs_.front()->shown->columns.at(series.column);
    QCPGraph* graph = addGraph(plot.area->axis(QCPAxis::atBottom), plot.area->axis(QCPAxis::atLeft));
    style_points(*graph, true, series.end - series.begin);
    for (std::size_t i = series.begin; i < series.end; ++i) {
        const double value = std::clamp(plotted_factor(column) * series.values[i], -1e100, 1e100);
        graph->addData(series.times[i], value);
        plot.extent = {std::min(plot.extent.first, value), std::max(plot.extent.second, value)};
    }
    plot.entries.push_back({i18n("%1, measured", {column.label}), CurveStyle{QPen(Qt::NoPen), graph->scatterStyle()}});
}

void PlotChart::name_shading_and_ghosts() {
    const ShownRun& shown = *runs_.front()->shown;
    const auto slips = [&](std::size_t column) { return !presenter::slipping_stretches(shown, column).empty(); };
    const auto shaded =
        std::ranges::find_if(plots_, [&](const Plot& plot) { return std::ranges::any_of(plot.columns, slips); });
    if (shaded != plots_.end() && abscissa_ == 0)
        (runs_.size() > 1 ? common_entries_ : shaded->entries).push_back({word_for(Regime::slipping).label});
    for (std::size_t i = 1; i < runs_.size(); ++i) {
        common_entries_.push_back(
            {presenter::ghost_label(runs_[i]->shown->run->settings(), shown.run->settings()), ghost_style(i - 1)});
    }
}

void PlotChart::updateLayout() {
    const QRectF whole = QRectF(viewport()).adjusted(8, 4, -8, -2);
    const double most = 0.3 * whole.height();
    const double read = static_cast<double>(readings_.size()) * QFontMetricsF(scaled(font(), 0.93)).height();
    const double common = PlotLegend(common_entries_, font(), {0, 0, whole.width(), most}).height() + read;
    common_legend_.emplace(common_entries_, font(), QRectF(whole.left(), whole.bottom() - common, whole.width(), most));
    const double count = std::max(1.0, static_cast<double>(plots_.size()));
    const QSizeF cell(viewport().width() / (is_stacked_ ? 1 : count), viewport().height() / (is_stacked_ ? count : 1));
    double top = corner_.height() - 4;
    QPointF corner(8, 4);
    for (Plot& plot : plots_) {
        const bool has_button = &plot == (is_stacked_ ? &plots_.front() : &plots_.back());
        const QSizeF room(cell.width() - 12 - (has_button ? corner_.width() : 0), 0.3 * cell.height());
        top = std::max(top, plot.legend.emplace(plot.entries, font(), QRectF(corner, room)).height());
        corner += is_stacked_ ? QPointF(0, cell.height()) : QPointF(cell.width(), 0);
    }
    const double line = fontMetrics().height();
    const double height = std::max(cell.height() - 6 - top - common - 2.8 * line, 3 * line);
    for (const Plot& plot : plots_) {
        plot.area->setMargins(
            {plot.area->margins().left(), qRound(top) + 9, em(*this, 1.9), plot.area->margins().bottom()});
        plot.area->axis(QCPAxis::atBottom)->setPadding(is_stacked_ && &plot != &plots_.back() ? 3 : qRound(common) + 3);
        // The names of events stand above the curves.
        const double above = runs_.front()->shown->run->events().empty() ? 8 : line + 6;
        const double per_pixel = (plot.extent.second - plot.extent.first) / (height - above - 8);
        plot.area->axis(QCPAxis::atLeft)
            ->setRange(plot.extent.first - 8 * per_pixel, plot.extent.second + above * per_pixel);
    }
    // Ticks depend on the size of a plot, and its margins on the ticks.
    QCustomPlot::updateLayout();
    QCustomPlot::updateLayout();
}

void PlotChart::draw_names(QCPPainter& painter) const {
    const QColor text = palette().text().color();
    if (plots_.empty()) {
        painter.setPen(text);
        painter.setFont(font());
        return painter.drawText(viewport(), Qt::AlignCenter | Qt::TextWordWrap, notice_);
    }

    for (const Plot& plot : plots_) {
        if (plot.legend) plot.legend->draw(painter, text);
    }
    if (common_legend_) common_legend_->draw(painter, text);
    const double line = QFontMetricsF(scaled(font(), 0.93)).height();
    for (double y = viewport().bottom() - 2 - static_cast<double>(readings_.size()) * line;
         const Lettering& reading : readings_)
        reading.draw(painter, {8, std::exchange(y, y + line)}, text);
}

void PlotChart::set_time(double t) {
    if (abscissa_ > 0 || pointer_) update();
    for (const Plot& plot : plots_) {
        const auto strip = [&](double time) {
            return QRect(qRound(plot.area->axis(QCPAxis::atBottom)->coordToPixel(time)) - 8, 0, 17, height());
        };
        update(strip(time_) | strip(t));
    }
    time_ = t;
}

void PlotChart::paintEvent(QPaintEvent* event) {
    QCustomPlot::paintEvent(event);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(palette().highlight(), 3));
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) painter.drawRect(viewport());
    painter.setPen(QPen(palette().highlight(), 2 * look().line_scale()));
    painter.setBrush(palette().highlight());
    for (const Plot& plot : plots_) draw_cursor(painter, plot);
    if (const Plot* plot = pointer_ ? plot_at(*pointer_) : nullptr;
        plot && plot->area->rect().contains(pointer_->toPoint()))
        draw_values(painter, *plot->area, *runs_.front()->shown, plot->columns, *pointer_);
}

// Against another column than the time, the present is a dot on each curve.
void PlotChart::draw_cursor(QPainter& painter, const Plot& plot) const {
    const QCPAxis& across = *plot.area->axis(QCPAxis::atBottom);
    if (abscissa_ == 0) {
        const double x = across.coordToPixel(time_);
        const double top = plot.area->top();
        if (!across.range().contains(time_)) return;
        painter.drawLine(QLineF(x, top, x, plot.area->bottom()));
        return painter.drawPolygon(QPolygonF({{x, top}, {x - 3, top - 4}, {x + 3, top - 4}}));
    }
    const auto& columns = runs_.front()->columns;
    const qsizetype now = std::min(std::ranges::lower_bound(columns.front(), time_) - columns.front().begin(),
                                   std::ssize(columns.front()) - 1);
    for (const std::size_t column : plot.columns) {
        const QPointF at(across.coordToPixel(columns[abscissa_][now]),
                         plot.area->axis(QCPAxis::atLeft)->coordToPixel(columns[column][now]));
        if (!std::isnan(at.x() + at.y())) painter.drawEllipse(at, 3 * look().line_scale(), 3 * look().line_scale());
    }
}

const PlotChart::Plot* PlotChart::plot_at(QPointF point) const {
    const double share = is_stacked_ ? point.y() / height() : point.x() / width();
    const auto index = static_cast<std::size_t>(std::max(0.0, share) * static_cast<double>(plots_.size()));
    return index < plots_.size() && abscissa_ == 0 ? &plots_[index] : nullptr;
}

void PlotChart::mousePressEvent(QMouseEvent* event) {
    constexpr double reach = 9;
    pressed_at_ = event->position();
    held_cursor_.reset();
    const Plot* plot = plot_at(pressed_at_);
    if (const auto cursors = plot ? runs_.front()->shown->outlook.cursors : std::nullopt) {
        const auto distance = [&](double t) {
            return std::abs(plot->area->axis(QCPAxis::atBottom)->coordToPixel(t) - pressed_at_.x());
        };
        if (std::min(distance(cursors->low), distance(cursors->high)) < reach)
            held_cursor_ = distance(cursors->high) < distance(cursors->low);
    }
    mouseMoveEvent(event);
}

void PlotChart::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->buttons() == Qt::NoButton ? std::optional(event->position()) : std::nullopt;
    update();
    const Plot* plot = plot_at(pressed_at_);
    if (!event->buttons().testFlag(Qt::LeftButton) || !plot || !time_chosen) return;
    const double t = plot->area->axis(QCPAxis::atBottom)->pixelToCoord(event->position().x());
    const ShownRun& shown = *runs_.front()->shown;
    if (held_cursor_ && shown.outlook.cursors)
        cursors_moved(with_cursor_moved(shown, *shown.outlook.cursors, *held_cursor_, t));
    else
        time_chosen(t);
}

void PlotChart::mouseDoubleClickEvent(QMouseEvent* event) {
    const Plot* plot = plot_at(event->position());
    if (!plot || !peak_chosen) return;
    const presenter::Traces& traces = *runs_.front();
    const double t = plot->area->axis(QCPAxis::atBottom)->pixelToCoord(event->position().x());
    const double level = plot->area->axis(QCPAxis::atLeft)->pixelToCoord(event->position().y());
    const auto [column, is_maximum] = peak_near(traces, plot->columns, t, level);
    peak_chosen(traces.shown->columns[column].name, is_maximum);
}

void PlotChart::wheelEvent(QWheelEvent* event) {
    if (const Plot* plot = plot_at(event->position()); plot && zoomed)
        zoomed(plot->area->axis(QCPAxis::atBottom)->pixelToCoord(event->position().x()),
               std::exp2(event->angleDelta().y() / 240.0));
}

void PlotChart::leaveEvent(QEvent* /*event*/) {
    pointer_.reset();
    update();
}

}  // namespace spinlab::window
