#include "app/window/plots/plot_style.hpp"

#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

/// Round numbers, as many as there is room for, written as everywhere else in the window.
class UnitTicker final : public QCPAxisTicker {
public:
    UnitTicker(const QCPAxis& axis, std::string_view unit) : axis_(axis), unit_(unit) {}

protected:
    double getTickStep(const QCPRange& range) override {
        const bool across = axis_.orientation() == Qt::Horizontal;
        const double length = across ? axis_.axisRect()->width() : axis_.axisRect()->height();
        const double spacing = QFontMetricsF(axis_.tickLabelFont()).height() * (across ? 3.4 : 1.25);
        // The first layout is made before the axis has a length.
        const double step = round_step(range.size() / std::clamp(length / spacing, 2.0, across ? 12.0 : 8.0));
        // One number alone would give no scale.
        const bool lone = std::floor(range.upper / step) <= std::ceil(range.lower / step);
        return lone ? round_step(step / 3) : step;
    }
    /// On an upright axis too short for its numbers, only the outermost are written.
    QVector<QString> createLabelVector(const QVector<double>& ticks, const QLocale& locale, QChar format,
                                       int precision) override {
        QVector<QString> labels = QCPAxisTicker::createLabelVector(ticks, locale, format, precision);
        if (ticks.size() < 3 || axis_.orientation() == Qt::Horizontal) return labels;
        const double apart = std::abs(axis_.coordToPixel(ticks[1]) - axis_.coordToPixel(ticks[0]));
        if (apart < QFontMetricsF(axis_.tickLabelFont()).ascent())
            std::fill(std::next(labels.begin()), std::prev(labels.end()), QString());
        return labels;
    }
    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
        return qt(presenter::tick_label(tick, unit_));
    }

private:
    const QCPAxis& axis_;
    std::string unit_;
};

}  // namespace

void style_plot(QCustomPlot& plot) {
    plot.setBackground(plot.palette().base());
    plot.setPlottingHint(QCP::phFastPolylines);
}

void style_axis(QCPAxis& axis, std::string_view unit) {
    const QCustomPlot& plot = *axis.parentPlot();
    const QColor text = plot.palette().text().color();
    QColor faint = plot.palette().mid().color();
    faint.setAlpha(110);
    axis.setTicker(QSharedPointer<UnitTicker>::create(axis, unit));
    axis.setTickLabelFont(plot.font());
    axis.setLabelFont(plot.font());
    axis.setTickLabelColor(text);
    axis.setLabelColor(text);
    axis.setLabelPadding(0);
    axis.setBasePen(QPen(text, look().line_scale()));
    axis.setTickPen(axis.basePen());
    axis.setTickLength(0, 3);
    axis.setTickLabelPadding(3);
    axis.setSubTicks(false);
    axis.grid()->setPen(QPen(faint, 1));
    axis.grid()->setZeroLinePen(QPen(plot.palette().placeholderText(), 1));
}

CurveStyle curve_style(std::size_t index, Colour chosen) {
    constexpr std::array widths{3.4, 2.4, 1.6};
    const QColor colour = ink(chosen).darker(chosen == Colour::amber && !look().dark ? 118 : 100);
    return {QPen(colour, widths.at(index % widths.size()) * look().line_scale(), Qt::SolidLine, Qt::RoundCap)};
}

CurveStyle ghost_style(std::size_t ghost) {
    constexpr std::array dashes{Qt::DashLine, Qt::DotLine, Qt::DashDotLine, Qt::DashDotDotLine};
    const QColor colour = ink(presenter::ghost_colour(ghost));
    return {QPen(colour, 1.7 * look().line_scale(), dashes.at(ghost % dashes.size()), Qt::FlatCap)};
}

void style_points(QCPGraph& graph, bool counted, std::size_t count) {
    const QColor colour = counted ? ink(Colour::orange) : graph.parentPlot()->palette().mid().color().darker(115);
    graph.setLineStyle(QCPGraph::lsNone);
    graph.setPen(QPen(colour));
    graph.setScatterStyle({QCPScatterStyle::ssCircle, QPen(colour), counted ? QBrush(colour) : QBrush(),
                           (count > 200 ? 2.5 : 4.5) * look().scale()});
}

void shade_slipping(QPainter& painter, const QPainterPath& area) {
    const QRectF box = area.boundingRect();
    QColor red = ink(Colour::red);
    painter.save();
    painter.setClipPath(area, Qt::IntersectClip);
    red.setAlpha(24);
    painter.fillRect(box, red);
    red.setAlpha(85);
    painter.setPen(QPen(red, 1));
    constexpr int spacing = 9;
    for (int x = static_cast<int>(box.left() - box.height()); x < box.right(); x += spacing)
        painter.drawLine(QPointF(x, box.bottom()), QPointF(x + box.height(), box.top()));
    painter.restore();
}

}  // namespace spinlab::window
