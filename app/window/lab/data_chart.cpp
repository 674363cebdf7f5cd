#include "app/window/lab/data_chart.hpp"

#include "app/presenter/controls/slider_scale.hpp"
#include "app/presenter/panels/plots.hpp"
#include "app/window/lab/laying.hpp"
#include "app/window/picture/lettering.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

constexpr std::size_t most_pairs = 3;

/// It holds the values in view, with room above for a name.
void fit_value_axis(QCPAxisRect& area, bool symmetric) {
    QCPAxis& axis = *area.axis(QCPAxis::atLeft);
    std::optional<QCPRange> all;
    for (const QCPGraph* graph : area.graphs()) {
        bool found = false;
        const QCPRange range = graph->getValueRange(found, QCP::sdBoth, area.axis(QCPAxis::atBottom)->range());
        if (found) all = all ? all->expanded(range) : range;
    }
    QCPRange range = all.value_or(QCPRange(-1, 1));
    const double largest = std::clamp(std::max(std::abs(range.lower), std::abs(range.upper)), 1e-12, 1e100);
    if (symmetric || range.size() < 1e-9 * largest || range.size() > 1e100) range = {-largest, largest};
    axis.setRange(range.lower - 0.08 * range.size(), range.upper + 0.08 * range.size());
}

}  // namespace

DataChart::DataChart(Session& session, Use use)
    : session_(session),
      use_(use),
      job_([this](const std::string& cause) { show_notice(ui("The plots could not be worked out. %1", {cause})); }) {
    setObjectName("data_chart");
    setAccessibleName(ui("Measured points, the model, and the residuals"));
    setMinimumSize(50, 50);
    setFocusPolicy(Qt::NoFocus);
    if (use == Use::on_paper) setPalette(OnPaper::palette());
    plotLayout()->clear();
    new PlotDrawing(*this, "legend", [this](QCPPainter& painter) {
        for (const Pair& pair : pairs_) {
            draw_bars(painter, pair);
            draw_names(painter, pair);
        }
        painter.setPen(palette().text().color());
        painter.setFont(font());
        painter.drawText(viewport(), Qt::AlignCenter | Qt::TextWordWrap, notice_);
    });
}

double DataChart::time_of(Bar bar, const Recording& recording) {
    const double time = bar == Bar::zero   ? recording.time_zero
                        : bar == Bar::from ? recording.stretch.low
                                           : recording.stretch.high;
    return (time - recording.clock_origin()) * size_of_unit(recording.time_unit);
}

double DataChart::x_of(double t) const { return pairs_.at(0).values->axis(QCPAxis::atBottom)->coordToPixel(t); }

void DataChart::show_notice(const QString& text) {
    clearPlottables();
    plotLayout()->clear();
    qDeleteAll(findChildren<QCPMarginGroup*>());
    pairs_.clear();
    dots_.clear();
    style_plot(*this);
    notice_ = text;
    setAccessibleDescription(text);
    replot(rpQueuedReplot);
}

void DataChart::refresh() {
    const SharedMeasured measured = session_.document.measured();
    const SharedRun shown = session_.runner.shown();
    if (!measured || &shown->run->scene() != &session_.document.topic() || !session_.results()) {
        job_.drop();
        return show_notice({});
    }
    const auto time = [&](Bar bar) { return time_of(bar, measured->recording); };
    // The view follows the stretch, but not while it is being dragged.
    const double margin = 0.12 * std::max(time(Bar::to) - time(Bar::from), 1e-6);
    const QCPRange times = held_ ? times_ : QCPRange(time(Bar::from) - margin, time(Bar::to) + margin);
    const Range span{times.lower - time(Bar::zero), times.upper - time(Bar::zero)};
    job_.start(
        [measured, shown, span](const std::stop_token& stop) {
            std::vector<Comparison> found;
            for (const Series& series : measured->series) {
                if (found.size() < most_pairs) found.emplace_back(series, *shown, span, stop);
            }
            return found;
        },
        [this, measured, shown, times](const std::vector<Comparison>& found) {
            show_notice({});
            measured_ = measured;
            times_ = times;
            for (std::size_t i = 0; i < found.size(); ++i)
                add_pair(measured->series[i], shown->columns.at(measured->series[i].column), found[i]);
        });
    if (!job_.wait(LatestJob::moment) && !session_.document.dragging()) show_notice(ui("Working out the motion…"));
}

void DataChart::settle() {
    job_.wait(-1);
    if (isVisible()) replot();
}

void DataChart::updateLayout() {
    // The first pass gives new areas the size for which the second chooses their ticks.
    QCustomPlot::updateLayout();
    QCustomPlot::updateLayout();
}

QCPAxisRect* DataChart::add_area(int row, std::string_view unit, QCPMarginGroup* group) {
    auto* area = new QCPAxisRect(this);
    plotLayout()->addElement(row, static_cast<int>(pairs_.size()), area);
    style_axis(*area->axis(QCPAxis::atBottom), "s");
    style_axis(*area->axis(QCPAxis::atLeft), unit);
    for (QCPAxis* axis : area->axes()) {
        axis->setLayer("axes");
        axis->grid()->setLayer("grid");
    }
    area->axis(QCPAxis::atBottom)->setRange(times_);
    area->axis(QCPAxis::atBottom)->setTickLabels(row == 1);
    area->setMarginGroup(QCP::msLeft, group);
    area->setMinimumMargins({0, fontMetrics().height() + 3, em(*this, 0.8), 0});
    area->setMinimumSize(1, 1);
    return area;
}

void DataChart::add_points(const Series& series, const Comparison& comparison, double factor, const Pair& pair) {
    const auto graph_in = [&](QCPAxisRect* area, bool counts) {
        QCPGraph* graph = addGraph(area->axis(QCPAxis::atBottom), area->axis(QCPAxis::atLeft));
        style_points(*graph, counts, series.end - series.begin);
        return graph;
    };
    const auto add = [&, zero = time_of(Bar::zero)](QCPGraph* graph, const Series::Point& point, bool can_be_clicked) {
        graph->addData(point.time + zero, factor * point.value);
        if (can_be_clicked) dots_.push_back({point.row, graph, {point.time + zero, factor * point.value}});
    };
    QCPGraph* outside = graph_in(pair.values, false);
    QCPGraph* counted = graph_in(pair.values, true);
    QCPGraph* residuals = graph_in(pair.residuals, true);
    for (std::size_t i = 0; i < series.times.size(); ++i) {
        const bool counts = i >= series.begin && i < series.end;
        add(counts ? counted : outside, {series.times[i], series.values[i], series.rows[i]}, counts);
        if (!std::isnan(comparison.residuals[i]))
            add(residuals, {series.times[i], comparison.residuals[i], series.rows[i]}, true);
    }
    QCPGraph* left_out = graph_in(pair.values, false);
    left_out->setScatterStyle({QCPScatterStyle::ssCross, QPen(ink(Colour::red), 1.5), QBrush(), 8 * look().scale()});
    for (const Series::Point& point : series.left_out) add(left_out, point, true);
}

void DataChart::add_pair(const Series& series, const Column& column, const Comparison& comparison) {
    const double factor = presenter::plotted_factor(column);
    const double zero = time_of(Bar::zero);
    auto* group = new QCPMarginGroup(this);
    Pair pair{add_area(0, presenter::plotted_unit(column), group), add_area(1, presenter::plotted_unit(column), group),
              column.label};
    plotLayout()->setRowStretchFactors({3, 2});
    plotLayout()->setRowSpacing(0);
    const auto graph_in = [&](QCPAxisRect* area) {
        return addGraph(area->axis(QCPAxis::atBottom), area->axis(QCPAxis::atLeft));
    };

    add_points(series, comparison, factor, pair);
    QCPGraph* model = graph_in(pair.values);
    QCPGraph* beyond = graph_in(pair.values);
    // It is thin, so that the points under it can be seen.
    model->setPen(QPen(ink(Colour::black), 1.3 * look().line_scale()));
    beyond->setPen(QPen(model->pen().color(), 1, Qt::DashLine));
    for (std::size_t i = 0; i < comparison.times.size(); ++i) {
        const double t = comparison.times[i];
        if (t <= comparison.run_end)
            model->addData(t + zero, factor * comparison.model[i]);
        else if (t + zero <= time_of(Bar::to))
            beyond->addData(t + zero, factor * comparison.model[i]);
    }

    fit_value_axis(*pair.values, false);
    fit_value_axis(*pair.residuals, true);
    double squares = 0;
    int count = 0;
    for (const double residual : comparison.residuals) {
        if (std::isnan(residual)) continue;
        squares += residual * residual;
        ++count;
    }
    pair.note = count == 0 ? i18n("no point lies within the run")
                           : i18n("residuals: rms %1", {shown_number(std::sqrt(squares / count), column.unit, 2)});
    setAccessibleDescription(without_subscripts(pair.label + ", " + pair.note));
    pairs_.push_back(std::move(pair));
}

void DataChart::draw_bars(QCPPainter& painter, const Pair& pair) const {
    const QRectF area = pair.values->rect().united(pair.residuals->rect());
    for (const Bar bar : {Bar::from, Bar::to, Bar::zero}) {
        if (use_ == Use::on_paper && bar != Bar::zero) continue;
        const double x = pair.values->axis(QCPAxis::atBottom)->coordToPixel(time_of(bar));
        if (x < area.left() || x > area.right()) continue;
        const QColor colour = bar == Bar::zero ? ink(Colour::green) : palette().highlight().color();
        painter.setPen(QPen(colour, 2, bar == Bar::zero ? Qt::DashLine : Qt::SolidLine));
        painter.setBrush(colour);
        painter.drawLine(QLineF(x, area.top(), x, bar == Bar::zero ? pair.values->bottom() : area.bottom()));
        // The start's grip is at the top, and those of the stretch are lower, since they often coincide.
        const double y = bar == Bar::zero ? area.top() + 8 : pair.values->center().y() + 8;
        if (use_ == Use::on_screen) painter.drawRoundedRect(QRectF(x - 3, y - 7, 6, 14), 2, 2);
        if (bar == Bar::zero)
            Lettering(use_ == Use::on_paper ? i18n("time of the start") : "t = 0", font())
                .draw(painter, {x + 7, area.top()}, colour, palette().base().color());
    }
}

void DataChart::draw_names(QCPPainter& painter, const Pair& pair) const {
    const QColor text = palette().text().color();
    for (const auto& [words, over] : {std::pair(pair.label, pair.values), {pair.note, pair.residuals}}) {
        double size = 1;
        while (size > 0.7 && Lettering(words, scaled(font(), size)).width() > over->outerRect().width() - 8)
            size -= 0.1;
        const Lettering lettering(words, scaled(font(), size));
        const double left = std::min<double>(over->left() + 4, over->outerRect().right() - lettering.width());
        lettering.draw(painter, {left, over->top() - lettering.size().height() - 1}, text, palette().base().color());
    }
}

std::optional<std::pair<DataChart::Bar, std::size_t>> DataChart::bar_at(QPointF pointer) const {
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
        const QCPAxisRect& area = *pairs_[i].values;
        const bool high = pointer.y() < area.top() + area.height() / 3.0;
        for (const Bar bar : {high ? Bar::zero : Bar::from, Bar::from, Bar::to, Bar::zero}) {
            const double x = area.axis(QCPAxis::atBottom)->coordToPixel(time_of(bar));
            if (std::abs(x - pointer.x()) < 9 && x >= area.left() && x <= area.right()) return std::pair(bar, i);
        }
    }
    return std::nullopt;
}

std::optional<QPointF> DataChart::place_of(std::size_t row) const {
    const auto dot = std::ranges::find(dots_, row, &Dot::row);
    return dot == dots_.end() ? std::nullopt : std::optional(dot->graph->coordsToPixels(dot->at.x(), dot->at.y()));
}

std::optional<std::size_t> DataChart::row_at(QPointF pointer) const {
    const auto distance = [&](const Dot& dot) {
        return QLineF(dot.graph->coordsToPixels(dot.at.x(), dot.at.y()), pointer).length();
    };
    const auto nearest = std::ranges::min_element(dots_, {}, distance);
    return nearest != dots_.end() && distance(*nearest) < 7 * look().scale() ? std::optional(nearest->row)
                                                                             : std::nullopt;
}

void DataChart::change(const Recording& recording) {
    try {
        change_recording(session_, recording);
    } catch (const InputError&) {
        // Like a slider, a line stops at the edge of the possible.
    }
}

void DataChart::mousePressEvent(QMouseEvent* event) {
    updateLayout();
    if (event->button() != Qt::LeftButton) return;
    pressed_ = event->position();
    const auto found = bar_at(event->position());
    if (!found) return;
    const QCPAxis& axis = *pairs_[found->second].values->axis(QCPAxis::atBottom);
    held_pixels_ = {axis.coordToPixel(times_.lower), axis.coordToPixel(times_.upper)};
    if (!(held_pixels_.high > held_pixels_.low)) return;
    held_ = found->first;
    session_.document.set_dragging(true);
}

void DataChart::mouseMoveEvent(QMouseEvent* event) {
    const QPointF pointer = event->position();
    if (pressed_ && QLineF(*pressed_, pointer).length() < 3) return;
    pressed_.reset();
    if (!held_ || !measured_) {
        const bool is_on_point = row_at(pointer).has_value();
        setToolTip(is_on_point ? ui("A click leaves this point out, or takes it back.") : QString());
        return setCursor(bar_at(pointer) ? Qt::SplitHCursor : is_on_point ? Qt::PointingHandCursor : Qt::ArrowCursor);
    }
    Recording recording = measured_->recording;
    const double unit = size_of_unit(recording.time_unit);
    const double step = round_step(times_.size() / unit / 500);
    const double time =
        recording.clock_origin() +
        snapped(value_at({times_.lower, times_.upper}, share_of(held_pixels_, pointer.x())) / unit, step);
    if (held_ == Bar::zero) recording.time_zero = time;
    if (held_ == Bar::from) recording.stretch.low = std::min(time, recording.stretch.high - step);
    if (held_ == Bar::to) recording.stretch.high = std::max(time, recording.stretch.low + step);
    change(recording);
}

void DataChart::mouseReleaseEvent(QMouseEvent* event) {
    const bool is_click = std::exchange(pressed_, std::nullopt).has_value();
    const bool was_held = std::exchange(held_, std::nullopt).has_value();
    if (was_held) session_.document.set_dragging(false);
    if (!session_.document.measured() || (!is_click && !was_held)) return;
    Recording recording = session_.document.measured()->recording;
    if (is_click) {
        const std::optional<std::size_t> row = row_at(event->position());
        if (!row) return;
        recording.set_left_out(*row, std::ranges::count(recording.left_out, *row) == 0);
    }
    // After a drag too, since a filmed track has waited for its end.
    change(recording);
}

}  // namespace spinlab::window
