#pragma once

#include <QGlyphRun>
#include <QPainter>
#include <optional>
#include <string_view>
#include <vector>

namespace spinlab::window {

/// One line of text in which what follows _ is a subscript. Only for the window's thread.
class Lettering {
public:
    Lettering(std::string_view text, const QFont& font);

    [[nodiscard]] QSizeF size() const { return size_; }
    [[nodiscard]] double width() const { return size_.width(); }
    /// A halo keeps it readable over lines and shapes.
    void draw(QPainter& painter, QPointF top_left, const QColor& colour, const QColor& halo = {}) const;

private:
    void shape(const QString& text, const QFont& font);

    QList<QGlyphRun> glyphs_;
    QSizeF size_;
};

/// Finds each label a place near its anchor where it covers no other.
class LabelPlacer {
public:
    explicit LabelPlacer(const QRectF& area) : area_(area) {}

    void keep_clear(const QRectF& area) { taken_.push_back(area); }
    /// Its corners go clockwise on the screen, and it is convex.
    void keep_clear(const QPolygonF& outline) { outlines_.emplace_back(outline, outline.boundingRect()); }
    /// Covered only if there is no other place nearby.
    void avoid(const QLineF& line) { lines_.push_back(line); }
    /// It prefers the side that `direction` points to. With no direction it is centred on the anchor.
    /// A `steadfast` label moves far out on that side before it takes another.
    [[nodiscard]] QRectF place(QPointF anchor, QPointF direction, QSizeF size, bool steadfast = false);
    /// The same, but it gives up where `place` would cover something.
    [[nodiscard]] std::optional<QRectF> place_clear(QPointF anchor, QPointF direction, QSizeF size, bool steadfast);

private:
    [[nodiscard]] double cost_of(const QRectF& box) const;
    /// With its cost.
    [[nodiscard]] std::pair<QRectF, double> best_place(QPointF anchor, QPointF direction, QSizeF size,
                                                       bool steadfast) const;
    QRectF area_;
    std::vector<QRectF> taken_;
    std::vector<std::pair<QPolygonF, QRectF>> outlines_;
    std::vector<QLineF> lines_;
};

}  // namespace spinlab::window
