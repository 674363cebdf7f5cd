#include "app/window/picture/figure_painter.hpp"

#include <QPaintEngine>
#include "app/figure/text/font.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

using figure::Path;

/// Qt takes long to fill the outline of a wide line that crosses itself often, so on pixels it gets short pieces.
void paint_in_pieces(QPainter& painter, const Path& path, const QPolygonF& points) {
    constexpr qsizetype piece = 12;
    QPen pen = painter.pen();
    // Round joins take most of the time, and do not show on a thin line.
    if (path.width < 3) pen.setJoinStyle(Qt::BevelJoin);
    painter.setPen(pen);
    for (qsizetype first = 0; first + 1 < points.size(); first += piece - 1) {
        const qsizetype count = std::min(piece + 1, points.size() - first);
        painter.drawPolyline(&points[first], static_cast<int>(count));
        if (path.dash == 0 || count <= piece) continue;
        double length = 0;
        for (qsizetype i = first + 1; i < first + piece; ++i) length += QLineF(points[i - 1], points[i]).length();
        pen.setDashOffset(pen.dashOffset() + length / path.width);
        painter.setPen(pen);
    }
}

/// Qt outlines and fills each dot anew. So on pixels one is drawn at each third of a pixel, and is then copied.
void stamp_dots(QPainter& painter, const QPolygonF& points) {
    constexpr int shifts = 3;
    const QTransform to_pixels = painter.deviceTransform();
    QPen pen = painter.pen();
    pen.setWidthF(pen.widthF() * std::sqrt(std::abs(to_pixels.determinant())));
    const int reach = static_cast<int>(pen.widthF() / 2) + 2;
    std::vector<QImage> stamps;
    for (int y = 0; y < shifts; ++y) {
        for (int x = 0; x < shifts; ++x) {
            QImage& stamp = stamps.emplace_back(2 * reach, 2 * reach, QImage::Format_ARGB32_Premultiplied);
            stamp.fill(Qt::transparent);
            QPainter own(&stamp);
            own.setRenderHint(QPainter::Antialiasing);
            own.setPen(pen);
            own.drawPoint(QPointF(reach, reach) + QPointF(x + 0.5, y + 0.5) / shifts);
        }
    }
    painter.save();
    painter.setTransform(to_pixels.inverted(), true);
    for (const QPointF& place : to_pixels.map(points)) {
        const QPointF corner(std::floor(place.x()), std::floor(place.y()));
        const auto shift = [](double share) { return share < 1.0 / shifts ? 0 : share < 2.0 / shifts ? 1 : 2; };
        const QPointF within = place - corner;
        painter.drawImage(corner - QPointF(reach, reach), stamps[shifts * shift(within.y()) + shift(within.x())]);
    }
    painter.restore();
}

void paint_path(QPainter& painter, const Path& path) {
    if ((path.stroke == 0 && path.fill == 0) || path.points.empty()) return;
    QPolygonF points;
    points.reserve(std::ssize(path.points));
    for (const figure::Point& point : path.points) points << to_qt(point);
    QPen pen(QColor::fromRgba(path.stroke), path.width, path.stroke == 0 ? Qt::NoPen : Qt::SolidLine,
             path.style == Path::Style::dots ? Qt::RoundCap : Qt::FlatCap, Qt::RoundJoin);
    if (path.dash > 0) pen.setDashPattern({path.dash / path.width, path.dash / path.width / 2});
    painter.setPen(pen);
    painter.setBrush(path.fill == 0 ? QBrush() : QColor::fromRgba(path.fill));
    const bool is_costly = points.size() > 40 && painter.paintEngine()->type() == QPaintEngine::Raster;
    if (path.style == Path::Style::dots && is_costly)
        stamp_dots(painter, points);
    else if (path.style == Path::Style::dots)
        painter.drawPoints(points);
    else if (path.style == Path::Style::closed)
        painter.drawPolygon(points);
    else if (is_costly)
        paint_in_pieces(painter, path, points);
    else
        painter.drawPolyline(points);
}

/// Without hinting and kerning, it has the measures that the figure was laid out with.
const QFont& figure_font(int size, bool is_italic) {
    // Never destroyed, since fonts cannot be released once the application has gone.
    static auto& fonts = *new std::map<std::pair<int, bool>, QFont>;
    const auto [entry, is_new] = fonts.try_emplace({size, is_italic});
    if (!is_new) return entry->second;
    QFont& font = entry->second = QFont(qt(figure::font_family), -1, QFont::Normal, is_italic);
    font.setPixelSize(size);
    font.setKerning(false);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

void paint_text(QPainter& painter, const figure::Text& text) {
    if (text.halo != 0) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor::fromRgba(figure::with_opacity(text.halo, 0.75)));
        painter.drawRoundedRect(to_qt(text.box).adjusted(-2, 0, 2, 0), 4, 4);
    }
    painter.setPen(QColor::fromRgba(text.colour));
    QPointF at = to_qt(text.box.min()) + QPointF(0, figure::text_ascent * text.size);
    for (const figure::Span& span : figure::spans_of(text.markup)) {
        painter.setFont(figure_font(static_cast<int>(size_of(span, text.size)), span.is_italic));
        painter.drawText(at + QPointF(0, drop_of(span, text.size)), qt(span.text));
        at.rx() += width_of(span, text.size);
    }
}

}  // namespace

void paint_items(QPainter& painter, std::span<const figure::Item> items) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const figure::Item& item : items) {
        for (const Path& path : item.paths) paint_path(painter, path);
        if (item.text) paint_text(painter, *item.text);
    }
    painter.restore();
}

void paint_line_art(QPainter& painter, const figure::Figure& figure) {
    painter.fillRect(QRectF({}, to_qt(figure.size)), QColor::fromRgba(figure.theme.backdrop()));
    paint_items(painter, figure.items);
}

}  // namespace spinlab::window
