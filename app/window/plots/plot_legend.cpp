#include "app/window/plots/plot_legend.hpp"

#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {

PlotLegend::PlotLegend(const std::vector<LegendEntry>& entries, const QFont& font, const QRectF& room) {
    // Slightly smaller text is worth it if it saves a row.
    arrange(entries, scaled(font, 0.88), room);
    const double compact = height_;
    if (arrange(entries, font, room) && height_ < 1.4 * compact) return;
    for (const double factor : {0.88, 0.76}) {
        if (arrange(entries, scaled(font, factor), room)) break;
    }
}

bool PlotLegend::arrange(const std::vector<LegendEntry>& entries, const QFont& font, const QRectF& room) {
    const QFontMetricsF metrics(font);
    const double line = metrics.height() + 2;
    const double sample = 1.4 * line;
    const double widest = room.width() - sample - 4;
    bool whole = true;
    QPointF at = room.topLeft();
    placed_.clear();
    for (const LegendEntry& entry : entries) {
        Lettering label(entry.label, font);
        if (label.width() > widest) {
            label = Lettering(metrics.elidedText(qt(entry.label), Qt::ElideMiddle, widest).toStdString(), font);
            whole = false;
        }
        if (at.x() + sample + 4 + label.width() > room.right() && !placed_.empty()) at = {room.left(), at.y() + line};
        if (at.y() + line > room.bottom() && !placed_.empty()) {
            const auto left_out = static_cast<double>(entries.size() - placed_.size() + 1);
            placed_.back().label = Lettering(i18n("%1 more", {brief(left_out)}), font);
            placed_.back().style = CurveStyle{QPen(Qt::NoPen)};
            return false;
        }
        placed_.push_back({entry.style, label, {at, QSizeF(sample, metrics.height())}});
        height_ = at.y() + line - room.top();
        at.rx() += sample + 4 + label.width() + 0.6 * line;
    }
    return whole;
}

void PlotLegend::draw(QCPPainter& painter, const QColor& text) const {
    for (const auto& [style, label, sample] : placed_) {
        if (style) {
            painter.setPen(style->pen);
            painter.drawLine(QLineF(sample.left(), sample.center().y(), sample.right(), sample.center().y()));
            style->marker.applyTo(&painter, style->pen);
            style->marker.drawShape(&painter, sample.center());
        } else {
            QPainterPath patch;
            patch.addRect(sample);
            shade_slipping(painter, patch);
        }
        label.draw(painter, sample.topRight() + QPointF(4, 0), text);
    }
}

}  // namespace spinlab::window
