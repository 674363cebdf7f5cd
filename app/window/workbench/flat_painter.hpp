#pragma once

#include <QPainter>

#include "app/workbench/draft.hpp"
#include "scenes/picture.hpp"

namespace spinlab::window {

/// The part of the plane that a widget shows.
struct FlatLens {
    Vector2 middle = Vector2::Zero();
    /// In metres.
    double pixel = 0.005;
    QSizeF size;

    [[nodiscard]] QPointF project(const Vector2& place) const;
    [[nodiscard]] QPointF project(const Vector3& place) const { return project(Vector2(place.x(), place.z())); }
    [[nodiscard]] Vector2 place_at(QPointF point) const;
    [[nodiscard]] Eigen::AlignedBox2d view() const {
        return {place_at({0, size.height()}), place_at({size.width(), 0})};
    }
};

/// Draws a planar picture square on, without the 3D renderer, which would be too slow for a drag.
class FlatPainter {
public:
    FlatPainter(QPainter& painter, FlatLens lens) : painter_(painter), lens_(std::move(lens)) {}

    void grid(double step);
    void lines(const std::vector<Line>& lines);
    /// Its shapes and lines from back to front, and then its labels.
    void picture(const Picture& picture);
    void tracks(const std::vector<std::vector<TrackPoint>>& tracks);
    void polyline(const workbench::Polyline& points, const QPen& pen, bool is_closed = false);
    void arrow(const Vector2& from, const Vector2& to, const QColor& colour, double width);
    /// On a veil, beside a point of the screen, and moved into view if need be. Gives its box.
    QRectF note(const QString& text, QPointF beside, const QColor& colour,
                Qt::Alignment side = Qt::AlignRight | Qt::AlignTop);

private:
    void line(const Line& line);
    void shape(const Shape& shape);
    void round_shape(const Shape& shape);
    /// Of a round shape, this is the square around it.
    [[nodiscard]] QPolygonF outline_of(const Shape& shape) const;
    /// At a side where it covers none of these shapes, if there is one.
    void label(const Label& label, const std::vector<Shape>& shapes);
    [[nodiscard]] QRectF box_of_note(const QString& text, QPointF beside, Qt::Alignment side) const;

    QPainter& painter_;
    FlatLens lens_;
};

}  // namespace spinlab::window
