#include "app/window/workbench/flat_painter.hpp"

#include "app/figure/art/arrows.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

constexpr double note_margin = 4;
constexpr int note_flags = Qt::AlignLeft | Qt::TextWordWrap;

}  // namespace

// Far outside the screen a place is cut short, since Qt draws the dashes of a line all the way.
QPointF FlatLens::project(const Vector2& place) const {
    const Vector2 offset = ((place - middle) / pixel).cwiseMax(-1e5).cwiseMin(1e5);
    return {size.width() / 2 + offset.x(), size.height() / 2 - offset.y()};
}

Vector2 FlatLens::place_at(QPointF point) const {
    return middle + pixel * Vector2(point.x() - size.width() / 2, size.height() / 2 - point.y());
}

Camera FlatLens::camera() const {
    const Camera square_on{-90, 0, 1, {middle.x(), 0, middle.y()}};
    return Lens(square_on, Stage{.is_planar = true}, {figure::Point::Zero(), from_qt(size)}).with_pixel(pixel).camera();
}

void FlatPainter::grid(double step) {
    const Eigen::AlignedBox2d view = lens_.view();
    const double labelled = round_step(5 * step);
    QColor faint = QColor::fromRgba(figure_theme().faint_ink());
    painter_.save();
    painter_.setRenderHint(QPainter::Antialiasing, false);
    painter_.setFont(scaled(painter_.font(), 0.8));
    for (const int axis : {0, 1}) {
        for (auto i = static_cast<long long>(std::ceil(view.min()[axis] / step));
             static_cast<double>(i) * step < view.max()[axis]; ++i) {
            const double value = workbench::tidy(static_cast<double>(i) * step);
            const bool has_label = std::abs(std::remainder(value, labelled)) < step / 4;
            const QPointF at = lens_.project(Vector2(value, value));
            faint.setAlpha(has_label ? 50 : 20);
            painter_.setPen(faint);
            painter_.drawLine(axis == 0 ? QLineF(at.x(), 0, at.x(), lens_.size.height())
                                        : QLineF(0, at.y(), lens_.size.width(), at.y()));
            painter_.setPen(QColor::fromRgba(figure_theme().faint_ink()));
            const QPointF place = axis == 0 ? QPointF(at.x() + 3, lens_.size.height() - 4) : QPointF(3, at.y() - 3);
            const bool is_in_corner = axis == 0 ? at.x() < 40 : at.y() > lens_.size.height() - 20;
            if (has_label && !is_in_corner) painter_.drawText(place, qt(with_unit(brief(value), "m")));
        }
    }
    painter_.restore();
}

void FlatPainter::polyline(const workbench::Polyline& points, const QPen& pen, bool is_closed) {
    QPolygonF line;
    for (const Vector2& point : points) line << lens_.project(point);
    if (is_closed && !line.empty()) line << line.front();
    painter_.setPen(pen);
    painter_.setBrush(Qt::NoBrush);
    const double ring = 9 * look().line_scale();
    line.size() == 1 ? painter_.drawEllipse(line.front(), ring, ring) : painter_.drawPolyline(line);
}

void FlatPainter::arrow(const Vector2& from, const Vector2& to, const QColor& colour, double width) {
    const figure::Polyline spine{from_qt(lens_.project(from)), from_qt(lens_.project(to))};
    if (figure::length_of(spine) < 1) return;
    paint_items(painter_,
                std::array{arrow_item(spine, figure::ArrowStyle::to_scale, colour.rgba(), width, figure_theme())});
}

QRectF FlatPainter::box_of_note(const QString& text, QPointF beside, Qt::Alignment side) const {
    constexpr double gap = note_margin;
    const QRectF room = QRectF({}, lens_.size).adjusted(gap, gap, -gap, -gap);

    QRectF box = QFontMetricsF(painter_.font())
                     .boundingRect(QRectF(0, 0, room.width() - 4 * gap, room.height()), note_flags, text)
                     .adjusted(-gap, -1, gap, 1);
    box.moveLeft(side & Qt::AlignLeft    ? beside.x() - gap - box.width()
                 : side & Qt::AlignRight ? beside.x() + gap
                                         : beside.x() - box.width() / 2);
    box.moveTop(side & Qt::AlignTop ? beside.y() - gap - box.height() : beside.y() + gap);
    box.moveTo(std::max(std::min(box.left(), room.right() - box.width()), room.left()),
               std::max(std::min(box.top(), room.bottom() - box.height()), room.top()));
    return box;
}

QRectF FlatPainter::note(const QString& text, QPointF beside, const QColor& colour, Qt::Alignment side) {
    const QRectF box = box_of_note(text, beside, side);
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(QColor::fromRgba(figure::with_opacity(figure_theme().backdrop(), 0.85)));
    painter_.drawRoundedRect(box, note_margin, note_margin);
    painter_.setPen(colour);
    painter_.drawText(box.adjusted(note_margin, 1, 1 - note_margin, 1), note_flags, text);
    return box;
}

}  // namespace spinlab::window
