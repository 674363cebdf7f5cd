#include "app/window/picture/orbit.hpp"
#include "app/presenter/controls/orbit.hpp"

namespace spinlab::window {
namespace {

Camera moved(const Lens& lens, QPointF shift, bool pan) {
    return pan ? presenter::panned(lens, from_qt(shift)) : presenter::orbited(lens, from_qt(shift));
}

Camera zoomed(const Lens& lens, double notches, const figure::Point& about) {
    return presenter::zoomed(lens, std::pow(0.85, -notches), about);
}

}  // namespace

Camera dragged(const Lens& lens, QPointF shift, const QMouseEvent& event) {
    return moved(lens, shift, event.buttons() != Qt::LeftButton || event.modifiers().testFlag(Qt::ShiftModifier));
}

Camera wheeled(const Lens& lens, const QWheelEvent& event) {
    return zoomed(lens, event.angleDelta().y() / 120.0, from_qt(event.position()));
}

std::optional<Camera> keyed(const Lens& lens, const QKeyEvent& event) {
    constexpr double stride = 15;
    const bool pan = event.modifiers().testFlag(Qt::ShiftModifier);
    switch (event.key()) {
        case Qt::Key_Left:
            return moved(lens, {-stride, 0}, pan);
        case Qt::Key_Right:
            return moved(lens, {stride, 0}, pan);
        case Qt::Key_Up:
            return moved(lens, {0, -stride}, pan);
        case Qt::Key_Down:
            return moved(lens, {0, stride}, pan);
        case Qt::Key_Plus:
        case Qt::Key_Equal:
            return zoomed(lens, 1, lens.frame().center());
        case Qt::Key_Minus:
            return zoomed(lens, -1, lens.frame().center());
        default:
            return std::nullopt;
    }
}

}  // namespace spinlab::window
