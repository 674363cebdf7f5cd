#include "app/window/plots/plot_annotations.hpp"

#include "app/presenter/panels/event_marks.hpp"
#include "app/window/picture/lettering.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

/// Within a curve's neighbourhood, column of pixels by column of pixels.
QPolygonF band_along(const QCPAxisRect& area, const Traces& traces, std::size_t column, const Stretch& stretch) {
    const std::vector<double>& times = traces.columns.front();
    const double half = 8 * look().scale();
    QPolygonF band;
    for (auto i = std::ranges::lower_bound(times, stretch.start) - times.begin();
         i < std::ssize(times) && times[i] <= stretch.end; ++i) {
        const QPointF point(area.axis(QCPAxis::atBottom)->coordToPixel(times[i]),
                            area.axis(QCPAxis::atLeft)->coordToPixel(traces.columns[column][i]));
        if (std::isnan(point.y()) || (!band.isEmpty() && point.x() < band.back().x() + 1)) continue;
        band.prepend(point - QPointF(0, half));
        band.append(point + QPointF(0, half));
    }
    return band;
}

/// Joins those that are less than `gap` apart, so that there are never more than a plot has pixels.
std::vector<Stretch> merged(const std::vector<Stretch>& stretches, double gap) {
    std::vector<Stretch> joined;
    for (const Stretch& stretch : stretches) {
        if (joined.empty() || stretch.start - joined.back().end >= gap) joined.push_back(stretch);
        joined.back().end = stretch.end;
    }
    return joined;
}

/// In a box beside this point, as far as the plot has room.
void write_lines(QPainter& painter, const QCPAxisRect& area, const std::vector<std::string>& lines, QPointF corner) {
    const QPalette& palette = area.parentPlot()->palette();
    std::vector<Lettering> texts;
    QSizeF size(0, 0);
    for (const std::string& line : lines) {
        const Lettering& text = texts.emplace_back(line, scaled(area.parentPlot()->font(), 0.93));
        size = {std::max(size.width(), text.width() + 8), size.height() + text.size().height()};
    }
    if (corner.x() + size.width() > area.right()) corner.rx() -= size.width() + 24;
    corner = {std::max<double>(corner.x(), area.left() + 2),
              std::max<double>(std::min(corner.y(), area.bottom() - size.height() - 2), area.top())};
    QColor paper = palette.base().color();
    paper.setAlphaF(0.85F);
    painter.fillRect(QRectF(corner, size), paper);
    for (const Lettering& text : texts) {
        text.draw(painter, corner + QPointF(4, 0), palette.text().color());
        corner.ry() += text.size().height();
    }
}

/// Gives the place of the last.
QPointF draw_dots(QPainter& painter, const QCPAxisRect& area, const presenter::ShownRun& shown,
                  std::span<const std::size_t> columns, double t) {
    const std::vector<Cell> row = shown.clean_row(t);
    QPointF at;
    for (const std::size_t column : columns) {
        const auto* value = std::get_if<double>(&row[column]);
        if (!value) continue;
        at = QPointF(
            area.axis(QCPAxis::atBottom)->coordToPixel(t),
            area.axis(QCPAxis::atLeft)->coordToPixel(*value * presenter::plotted_factor(shown.columns[column])));
        painter.drawEllipse(at, 3 * look().line_scale(), 3 * look().line_scale());
    }
    return at;
}

}  // namespace

void draw_readings(QCPPainter& painter, const QCPAxisRect& area, const presenter::ShownRun& shown,
                   const std::vector<std::size_t>& columns) {
    const QCPAxis& time = *area.axis(QCPAxis::atBottom);
    painter.save();
    painter.setAntialiasing(true);
    painter.setPen(QPen(ink(Colour::magenta), 1.5 * look().line_scale()));
    painter.setBrush(ink(Colour::magenta));
    if (const auto& cursors = shown.outlook.cursors) {
        for (const double t : {cursors->low, cursors->high}) {
            if (!time.range().contains(t)) continue;
            painter.drawLine(QLineF(time.coordToPixel(t), area.top(), time.coordToPixel(t), area.bottom()));
            painter.drawRect(QRectF(time.coordToPixel(t) - 4, area.top(), 8, 8));
            draw_dots(painter, area, shown, columns, t);
        }
    }
    for (const presenter::MarkedReading& mark : shown.marks) {
        const auto own = std::ranges::find(columns, mark.of, [&](std::size_t i) { return shown.columns[i].name; });
        for (const double t : mark.times) {
            if (own == columns.end() || !time.range().contains(t)) continue;
            const QPointF dot = draw_dots(painter, area, shown, {own, 1}, t);
            if (t == mark.times.back()) write_lines(painter, area, {mark.value}, dot + QPointF(12, 6));
        }
    }
    painter.restore();
}

void draw_values(QPainter& painter, const QCPAxisRect& area, const presenter::ShownRun& shown,
                 const std::vector<std::size_t>& columns, QPointF pointer) {
    const double t = std::clamp(area.axis(QCPAxis::atBottom)->pixelToCoord(pointer.x()), 0.0, shown.run->end());
    draw_dots(painter, area, shown, columns, t);
    write_lines(painter, area, values_at(shown, columns, t), pointer + QPointF(12, 8));
}

void draw_slipping(QCPPainter& painter, const QCPAxisRect& area, const Traces& traces,
                   const std::vector<std::size_t>& columns) {
    const QCPAxis& time = *area.axis(QCPAxis::atBottom);
    const bool several = traces.shown->contacts.size() > 1;
    QPainterPath shaded;
    shaded.setFillRule(Qt::WindingFill);
    for (const std::size_t column : std::span(columns).first(several ? columns.size() : 1)) {
        for (const Stretch& stretch :
             merged(presenter::slipping_stretches(*traces.shown, column), time.range().size() / area.width())) {
            const double left = time.coordToPixel(stretch.start);
            if (several)
                shaded.addPolygon(band_along(area, traces, column, stretch));
            else
                shaded.addRect(left, area.top(), time.coordToPixel(stretch.end) - left, area.height());
        }
    }
    painter.save();
    painter.setClipRect(area.rect());
    if (!shaded.isEmpty()) shade_slipping(painter, shaded);
    painter.restore();
}

void draw_events(QCPPainter& painter, const QCPAxisRect& area, const Run& run) {
    const QPalette& palette = area.parentPlot()->palette();
    const QFont font = scaled(area.parentPlot()->font(), 0.93);
    const double below_names = area.top() + QFontMetricsF(font).height();
    const QCPAxis& time = *area.axis(QCPAxis::atBottom);
    double free_from = area.left();
    for (const auto& [t, label] : presenter::event_marks(run, 4 * time.range().size() / area.width())) {
        if (t == 0 || !time.range().contains(t)) continue;
        const double x = time.coordToPixel(t);
        painter.setPen(QPen(palette.placeholderText(), look().line_scale(), Qt::DashLine));
        painter.drawLine(QLineF(x, below_names, x, area.bottom()));
        const Lettering name(label, font);
        const double left =
            std::max<double>(area.left() + 3, std::min(x - name.width() / 2, area.right() - name.width()));
        if (left < free_from || name.width() > area.width()) continue;
        name.draw(painter, {left, static_cast<double>(area.top())}, palette.text().color());
        free_from = left + name.width() + 8;
    }
}

}  // namespace spinlab::window
