#include "app/window/controls/pad_area.hpp"

#include <QMouseEvent>
#include <QPainter>

#include "app/window/controls/slider.hpp"
#include "app/window/controls/slider_scale.hpp"
#include "app/window/picture/lettering.hpp"
#include "app/window/support/look.hpp"

namespace spinlab::window {
namespace {

constexpr int divisions = 4;

/// The pad's lines attract the point, so that 0 and right angles are easy to hit.
double value_near(Range range, double share) {
    std::vector<SliderMark> lines;
    for (int i = 0; i <= divisions; ++i) lines.push_back({value_at(range, 1.0 * i / divisions)});
    return snapped(value_at(range, share), step_of(range), lines, (range.high - range.low) / 50);
}

}  // namespace

PadArea::PadArea(Setting across, Setting up, bool inverted)
    : across_(std::move(across)), up_(std::move(up)), inverted_(inverted) {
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
    const double down = inverted_ ? share_of(up_.slider, up) : 1 - share_of(up_.slider, up);
    return square().topLeft() + QPointF(share_of(across_.slider, across), down) * square().width();
}

void PadArea::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF area = square();
    painter.setPen(QPen(palette().mid(), 1.2));
    painter.setBrush(palette().base());
    painter.drawRoundedRect(area, 4, 4);
    for (int i = 1; i < divisions; ++i) {
        const double offset = area.width() * i / divisions;
        painter.setPen(QPen(palette().mid(), 2 * i == divisions ? 1.4 : 0.5));
        painter.drawLine(area.topLeft() + QPointF(offset, 0), area.bottomLeft() + QPointF(offset, 0));
        painter.drawLine(area.topLeft() + QPointF(0, offset), area.topRight() + QPointF(0, offset));
    }
    const QColor faint = palette().placeholderText().color();
    const QPointF knob = place_of(values_.x(), values_.y());
    // Each name moves to the other end of its edge when the knob would cover it.
    const auto near_knob = [&](QPointF corner) { return (corner - knob).manhattanLength() < 0.42 * area.width(); };
    const Lettering across(std::string(across_.symbol) + " →", scaled(font(), 0.86));
    const Lettering up((inverted_ ? "↓ " : "↑ ") + std::string(up_.symbol), scaled(font(), 0.86));
    const double lowest = area.bottom() - across.size().height() - 3;
    across.draw(painter, {near_knob(area.bottomRight()) ? area.left() + 3 : area.right() - across.width() - 4, lowest},
                faint);
    up.draw(painter, {area.left() + 3, near_knob(area.topLeft()) ? lowest : area.top() + 2}, faint);

    if (across_.slider.low < 0 && up_.slider.low < 0) {
        painter.setPen(QPen(palette().highlight(), 2.5, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(place_of(0, 0), knob);
    }
    const auto beyond = [](Range range, double value) { return value < range.low || value > range.high; };
    paint_knob(painter, *this, knob, beyond(across_.slider, values_.x()) || beyond(up_.slider, values_.y()));
}

void PadArea::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    emit held(true);
    mouseMoveEvent(event);
}

void PadArea::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testFlag(Qt::LeftButton)) return;
    const QPointF share = (event->position() - square().topLeft()) / square().width();
    emit asked(value_near(across_.slider, share.x()), value_near(up_.slider, inverted_ ? share.y() : 1 - share.y()));
}

void PadArea::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) emit held(false);
}

void PadArea::keyPressEvent(QKeyEvent* event) {
    const auto way = [&](Qt::Key more, Qt::Key less) {
        return (event->key() == more ? 1 : 0) - (event->key() == less ? 1 : 0);
    };
    const int right = way(Qt::Key_Right, Qt::Key_Left);
    const int up = way(Qt::Key_Up, Qt::Key_Down) * (inverted_ ? -1 : 1);
    if (right == 0 && up == 0) return QWidget::keyPressEvent(event);
    const int stride = event->modifiers().testFlag(Qt::ShiftModifier) ? 1 : 5;
    const auto nudged = [&](Range range, double value, int direction) {
        const double step = step_of(range);
        return direction == 0 ? value
                              : std::clamp(snapped(value + direction * stride * step, step), range.low, range.high);
    };
    emit asked(nudged(across_.slider, values_.x(), right), nudged(up_.slider, values_.y(), up));
}

}  // namespace spinlab::window
