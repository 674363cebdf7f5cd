#include "app/window/plots/plot_annotations.hpp"

#include "app/window/picture/lettering.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

/// Within a curve's neighbourhood, column of pixels by column of pixels.
QPolygonF band_along(const QCPAxisRect& area, const Traces& traces, std::size_t column, const Stretch& stretch) {
    const QList<double>& times = traces.columns.front();
    const double half = 8 * look().scale();
    QPolygonF band;
    for (auto i = std::ranges::lower_bound(times, stretch.start) - times.begin();
         i < times.size() && times[i] <= stretch.end; ++i) {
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

}  // namespace

std::vector<Stretch> slipping_stretches(const ShownRun& shown, std::size_t column) {
    const auto owner = std::ranges::find_if(shown.contacts, [&](const ContactHistory& contact) {
        return shown.contacts.size() == 1 || shown.columns[column].part == contact.name;
    });
    if (owner == shown.contacts.end()) return {};
    std::vector<Stretch> found = owner->stretches;
    std::erase_if(found, [](const Stretch& each) { return each.regime != Regime::slipping || each.end <= each.start; });
    return found;
}

void draw_slipping(QCPPainter& painter, const QCPAxisRect& area, const Traces& traces,
                   const std::vector<std::size_t>& columns) {
    const QCPAxis& time = *area.axis(QCPAxis::atBottom);
    const bool several = traces.shown->contacts.size() > 1;
    QPainterPath shaded;
    shaded.setFillRule(Qt::WindingFill);
    for (const std::size_t column : std::span(columns).first(several ? columns.size() : 1)) {
        for (const Stretch& stretch :
             merged(slipping_stretches(*traces.shown, column), time.range().size() / area.width())) {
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
    double last_line = -10;
    double free_from = area.left();
    for (auto next = run.events().begin(); next != run.events().end();) {
        const auto first = next;
        next = std::find_if(next, run.events().end(), [&](const Event& other) {
            return other.name != first->name || other.t - first->t > 1e-6 * run.end();
        });
        const double x = area.axis(QCPAxis::atBottom)->coordToPixel(first->t);
        if (first->t == 0 || x - last_line < 4) continue;
        last_line = x;
        painter.setPen(QPen(palette.placeholderText(), look().line_scale(), Qt::DashLine));
        painter.drawLine(QLineF(x, below_names, x, area.bottom()));
        const Lettering name(event_label(run.scene(), {first, next}), font);
        const double left =
            std::max<double>(area.left() + 3, std::min(x - name.width() / 2, area.right() - name.width()));
        if (left < free_from || name.width() > area.width()) continue;
        name.draw(painter, {left, static_cast<double>(area.top())}, palette.text().color());
        free_from = left + name.width() + 8;
    }
}

}  // namespace spinlab::window
