#include "app/window/picture/lettering.hpp"

#include <QCache>
#include <QRegularExpression>
#include <QTextLayout>
#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

bool crosses(const QLineF& line, const QRectF& area) {
    return area.contains(line.center()) ||
           line.intersects({area.topLeft(), area.bottomRight()}, nullptr) == QLineF::BoundedIntersection ||
           line.intersects({area.topRight(), area.bottomLeft()}, nullptr) == QLineF::BoundedIntersection;
}

constexpr double cost_of_covering = 1000;

/// Whether the area lies wholly outside one of the outline's sides.
bool is_beyond(const QPolygonF& outline, const QRectF& area) {
    for (qsizetype i = 0; i < outline.size(); ++i) {
        const QPointF side = outline[(i + 1) % outline.size()] - outline[i];
        const QPointF outward(side.y(), -side.x());
        const QPointF nearest(outward.x() > 0 ? area.left() : area.right(),
                              outward.y() > 0 ? area.top() : area.bottom());
        if (QPointF::dotProduct(nearest - outline[i], outward) > 0) return true;
    }
    return false;
}

}  // namespace

// Shaping costs more than drawing, and most text is the same from frame to frame.
Lettering::Lettering(std::string_view text, const QFont& font) {
    // Never destroyed, since fonts cannot be released once the application has gone.
    static auto& recent = *new QCache<std::pair<QString, QFont>, Lettering>(300);
    const std::pair key(qt(text), font);
    if (const Lettering* known = recent.object(key)) {
        *this = *known;
        return;
    }
    shape(key.first, font);
    recent.insert(key, new Lettering(*this));
}

void Lettering::shape(const QString& text, const QFont& font) {
    static const QRegularExpression piece("_([A-Za-z0-9]+)|.[^_]*");
    const QFontMetricsF metrics(font);
    double x = 0;
    for (auto matches = piece.globalMatch(text); matches.hasNext();) {
        const auto match = matches.next();
        const bool lowered = match.hasCaptured(1);
        QTextLayout layout(match.captured(lowered ? 1 : 0), lowered ? scaled(font, 0.72, font.bold()) : font);
        QTextOption one_line;
        one_line.setWrapMode(QTextOption::NoWrap);
        layout.setTextOption(one_line);
        layout.setCacheEnabled(true);
        layout.beginLayout();
        QTextLine line = layout.createLine();
        line.setNumColumns(static_cast<int>(layout.text().size()));
        line.setPosition({x, metrics.ascent() * (lowered ? 1.2 : 1) - line.ascent()});
        layout.endLayout();
        glyphs_ += layout.glyphRuns();
        x += line.cursorToX(line.textLength()) - line.x();
    }
    size_ = {x, metrics.height()};
}

void Lettering::draw(QPainter& painter, QPointF top_left, const QColor& colour, const QColor& halo) const {
    const auto write = [&](QPointF at) {
        for (const QGlyphRun& glyphs : glyphs_) painter.drawGlyphRun(at, glyphs);
    };
    if (halo.isValid()) {
        painter.setPen(halo);
        for (const QPointF shift : {QPointF(2, 0), {-2, 0}, {0, 2}, {0, -2}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}})
            write(top_left + shift);
    }
    painter.setPen(colour);
    write(top_left);
}

QLineF leader_to(const QRectF& box, QPointF anchor) {
    return {anchor, {std::clamp(anchor.x(), box.left(), box.right()), std::clamp(anchor.y(), box.top(), box.bottom())}};
}

double LabelPlacer::cost_of(const QRectF& box, QPointF anchor) const {
    const QRectF letters = box.adjusted(-3, box.height() / 8, 3, -box.height() / 8);
    double cost = 0;
    for (const QRectF& other : taken_) cost += other.intersects(letters) ? cost_of_covering : 0;
    for (const auto& [outline, bounds] : outlines_)
        cost += bounds.intersects(letters) && !is_beyond(outline, letters) ? cost_of_covering : 0;
    if (cost > 0) return cost;
    for (const auto& [outline, bounds] : scenery_)
        cost += bounds.intersects(letters) && !is_beyond(outline, letters) ? 40 : 0;
    const QLineF leader = leader_to(box, anchor);
    // A leader must not strike through a line of text. The square places that are taken are arrowheads and symbols.
    for (const QRectF& other : taken_) {
        const bool is_wide = other.width() > 1.3 * other.height();
        cost += is_wide && !other.contains(anchor) && crosses(leader, other) ? cost_of_covering : 0;
    }
    double crossed = 0;
    for (const auto& [line, weight] : lines_) crossed += crosses(line, letters) ? weight : 0;
    return cost + 12 * std::min(crossed, 8.0);
}

QRectF LabelPlacer::place(QPointF anchor, QPointF direction, QSizeF size, Hold hold) {
    return taken_.emplace_back(best_place(anchor, direction, size, hold).first);
}

std::optional<QRectF> LabelPlacer::place_clear(QPointF anchor, QPointF direction, QSizeF size, Hold hold) {
    const auto [box, cost] = best_place(anchor, direction, size, hold);
    if (cost >= cost_of_covering || size.width() > area_.width()) return std::nullopt;
    return taken_.emplace_back(box);
}

std::pair<QRectF, double> LabelPlacer::best_place(QPointF anchor, QPointF direction, QSizeF size, Hold hold) const {
    const bool centred = direction.isNull();
    const double preferred = centred ? -std::numbers::pi / 2 : std::atan2(direction.y(), direction.x());
    QRectF best;
    double least_cost = std::numeric_limits<double>::infinity();
    const auto consider = [&](QPointF centre, double cost) {
        QRectF box({}, size);
        box.moveCenter(centre);
        box.moveLeft(std::max(area_.left(), std::min(box.left(), area_.right() - box.width())));
        box.moveTop(std::max(area_.top(), std::min(box.top(), area_.bottom() - box.height())));
        if (cost < least_cost) cost += cost_of(box, anchor);
        if (cost < least_cost) std::tie(best, least_cost) = std::pair(box, cost);
    };
    if (centred) consider(anchor, 0);
    for (int ring = 0; ring < (hold == Hold::near ? 4 : 10) && least_cost > 7 * ring; ++ring) {
        for (const int eighths : {0, 1, -1, 2, -2, 3, -3, 4}) {
            const double angle = preferred + eighths * std::numbers::pi / 4;
            const QPointF way(std::cos(angle), std::sin(angle));
            const double to_edge = std::min(size.width() / std::abs(way.x()), size.height() / std::abs(way.y())) / 2;
            consider(anchor + way * (to_edge + 6 + ring * size.height() * 0.7),
                     1 + 7 * ring + eighths * eighths * (hold == Hold::steadfast ? 15 : 1));
        }
    }
    return {best, least_cost};
}

}  // namespace spinlab::window
