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

/// How a label holds to its anchor. A steadfast one moves far out on its side before it takes another. One that must
/// stay near takes any side, and a loose one may also go far.
enum class Hold : std::uint8_t { loose, steadfast, near };

/// From the anchor to the nearest point of its label.
[[nodiscard]] QLineF leader_to(const QRectF& box, QPointF anchor);

/// Finds each label a place near its anchor where it covers no other.
class LabelPlacer {
public:
    explicit LabelPlacer(const QRectF& area) : area_(area) {}

    void keep_clear(const QRectF& area) { taken_.push_back(area); }
    /// Its corners go clockwise on the screen, and it is convex.
    void keep_clear(const QPolygonF& outline) { outlines_.emplace_back(outline, outline.boundingRect()); }
    /// Covered only if there is no other place nearby. A label goes farther to avoid one of more `weight`.
    void avoid(const QLineF& line, double weight = 1) { lines_.emplace_back(line, weight); }
    void avoid_shape(const QPolygonF& outline) { scenery_.emplace_back(outline, outline.boundingRect()); }
    /// It prefers the side that `direction` points to. With no direction it is centred on the anchor.
    [[nodiscard]] QRectF place(QPointF anchor, QPointF direction, QSizeF size, Hold hold = Hold::loose);
    /// The same, but it gives up where `place` would cover something.
    [[nodiscard]] std::optional<QRectF> place_clear(QPointF anchor, QPointF direction, QSizeF size, Hold hold);

private:
    [[nodiscard]] double cost_of(const QRectF& box, QPointF anchor) const;
    /// With its cost.
    [[nodiscard]] std::pair<QRectF, double> best_place(QPointF anchor, QPointF direction, QSizeF size, Hold hold) const;
    QRectF area_;
    std::vector<QRectF> taken_;
    std::vector<std::pair<QPolygonF, QRectF>> outlines_;
    std::vector<std::pair<QPolygonF, QRectF>> scenery_;
    std::vector<std::pair<QLineF, double>> lines_;
};

}  // namespace spinlab::window
