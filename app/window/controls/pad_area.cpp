#include "app/window/controls/pad_area.hpp"

#include <QMouseEvent>
#include <QPainter>

#include "app/window/controls/slider.hpp"
#include "app/window/picture/figure_painter.hpp"
#include "app/window/picture/lettering.hpp"
#include "app/window/support/look.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::window {

PadArea::PadArea(presenter::PadScale scale) : scale_(std::move(scale)) {
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::CrossCursor);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

QSize PadArea::sizeHint() const { return QSize(1, 1) * em(*this, look().projector ? 7 : 9.4); }

QRectF PadArea::square() const {
    const double side = std::min(width(), height()) - em(*this, 1.1);
    return {(width() - side) / 2, (height() - side) / 2, side, side};
}

void PadArea::show_values(double across, double up) {
    values_ = {across, up};
    update();
}

QPointF PadArea::place_of(double across, double up) const {
    return square().topLeft() + square().width() * to_qt(scale_.place_of({across, up}));
}

void PadArea::paint_directions(QPainter& painter) const {
    const QRectF area = square();
    const double radius = area.width() / 2;
    painter.setPen(QPen(palette().mid(), 1.2));
    painter.setBrush(palette().alternateBase());
    painter.drawEllipse(area);
    painter.setBrush(palette().base());
    painter.drawEllipse(area.center(), radius / 2, radius / 2);
    painter.drawLine(place_of(0, 180), place_of(180, 180));
    painter.drawLine(place_of(90, 180), place_of(270, 180));
    painter.setPen(QPen(palette().mid(), 0.5));
    painter.setBrush(Qt::NoBrush);
    for (const double share : {0.25, 0.75}) painter.drawEllipse(area.center(), share * radius, share * radius);
    const auto write = [&](const std::string& text, QPointF middle, double size) {
        const Lettering name(text, scaled(font(), size));
        name.draw(painter, middle - QPointF(name.width(), name.size().height()) / 2,
                  palette().placeholderText().color());
    };
    write("x", place_of(-11, 160), 0.86);
    write("y", place_of(100, 158), 0.86);
    write(i18n("up"), place_of(270, 45), 0.78);
    write(i18n("down"), place_of(270, 135), 0.78);
}

void PadArea::paint_plane(QPainter& painter, QPointF knob) const {
    const QRectF area = square();
    painter.setPen(QPen(palette().mid(), 1.2));
    painter.setBrush(palette().base());
    painter.drawRoundedRect(area, 4, 4);
    for (int i = 1; i < presenter::PadScale::divisions; ++i) {
        const double offset = area.width() * i / presenter::PadScale::divisions;
        painter.setPen(QPen(palette().mid(), 2 * i == presenter::PadScale::divisions ? 1.4 : 0.5));
        painter.drawLine(area.topLeft() + QPointF(offset, 0), area.bottomLeft() + QPointF(offset, 0));
        painter.drawLine(area.topLeft() + QPointF(0, offset), area.topRight() + QPointF(0, offset));
    }
    const QColor faint = palette().placeholderText().color();
    // Each name moves to the other end of its edge when the knob would cover it.
    const auto near_knob = [&](QPointF corner) { return (corner - knob).manhattanLength() < 0.42 * area.width(); };
    const Lettering across(std::string(scale_.across.symbol) + " →", scaled(font(), 0.86));
    const Lettering up("↑ " + std::string(scale_.up.symbol), scaled(font(), 0.86));
    const double lowest = area.bottom() - across.size().height() - 3;
    across.draw(painter, {near_knob(area.bottomRight()) ? area.left() + 3 : area.right() - across.width() - 4, lowest},
                faint);
    up.draw(painter, {area.left() + 3, near_knob(area.topLeft()) ? lowest : area.top() + 2}, faint);
}

void PadArea::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QPointF knob = place_of(values_.x(), values_.y());
    if (scale_.is_direction)
        paint_directions(painter);
    else
        paint_plane(painter, knob);
    if (scale_.has_origin()) {
        painter.setPen(QPen(palette().highlight(), 2.5, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(place_of(0, 0), knob);
    }
    const auto beyond = [](Range range, double value) { return value < range.low || value > range.high; };
    paint_knob(painter, *this, knob,
               beyond(scale_.across.slider, values_.x()) || beyond(scale_.up.slider, values_.y()));
}

void PadArea::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    emit held(true);
    mouseMoveEvent(event);
}

void PadArea::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testFlag(Qt::LeftButton)) return;
    const Vector2 values = scale_.values_at(from_qt((event->position() - square().topLeft()) / square().width()));
    emit asked(values.x(), values.y());
}

void PadArea::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) emit held(false);
}

void PadArea::keyPressEvent(QKeyEvent* event) {
    const auto way = [&](Qt::Key more, Qt::Key less) {
        return (event->key() == more ? 1 : 0) - (event->key() == less ? 1 : 0);
    };
    const int right = way(Qt::Key_Right, Qt::Key_Left);
    const int up = way(Qt::Key_Up, Qt::Key_Down);
    if (right == 0 && up == 0) return QWidget::keyPressEvent(event);
    const int stride = event->modifiers().testFlag(Qt::ShiftModifier) ? 1 : 5;
    const Vector2 values = scale_.nudged(from_qt(values_), stride * right, stride * up);
    emit asked(values.x(), values.y());
}

}  // namespace spinlab::window
