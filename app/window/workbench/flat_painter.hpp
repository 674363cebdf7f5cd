#pragma once

#include <QPainter>

#include "app/window/picture/figure_painter.hpp"
#include "app/workbench/draft.hpp"

namespace spinlab::window {

/// The part of the plane that a widget shows.
struct FlatLens {
    Vector2 middle = Vector2::Zero();
    /// In metres.
    double pixel = 0.005;
    QSizeF size;

    [[nodiscard]] QPointF project(const Vector2& place) const;
    [[nodiscard]] Vector2 place_at(QPointF point) const;
    /// The one through which a figure of this size shows the same.
    [[nodiscard]] Camera camera() const;
    [[nodiscard]] Eigen::AlignedBox2d view() const {
        return {place_at({0, size.height()}), place_at({size.width(), 0})};
    }
};

/// Draws what belongs to editing, under and over the figure of a mechanism.
class FlatPainter {
public:
    FlatPainter(QPainter& painter, FlatLens lens) : painter_(painter), lens_(std::move(lens)) {}

    void grid(double step);
    void polyline(const workbench::Polyline& points, const QPen& pen, bool is_closed = false);
    void arrow(const Vector2& from, const Vector2& to, const QColor& colour, double width);
    /// On a veil, beside a point of the screen, and moved into view if need be. Gives its box.
    QRectF note(const QString& text, QPointF beside, const QColor& colour,
                Qt::Alignment side = Qt::AlignRight | Qt::AlignTop);

private:
    [[nodiscard]] QRectF box_of_note(const QString& text, QPointF beside, Qt::Alignment side) const;

    QPainter& painter_;
    FlatLens lens_;
};

}  // namespace spinlab::window
