#include "app/window/picture/orbit.hpp"

namespace spinlab::window {
namespace {

Camera moved(const Lens& lens, QPointF shift, bool pan) {
    Camera camera = lens.camera();
    if (pan) {
        camera.target += lens.pixel() * (shift.y() * lens.up() - shift.x() * lens.right());
    } else {
        camera.azimuth = std::remainder(camera.azimuth - 0.35 * shift.x(), 360);
        camera.elevation = std::clamp(camera.elevation + 0.35 * shift.y(), -90.0, 90.0);
    }
    return camera;
}

Camera zoomed(const Lens& lens, double notches, QPointF from_centre) {
    const double before = lens.camera().distance;
    const double after = std::clamp(before * std::pow(0.85, notches), 1e-7, 1e12);
    Camera camera = moved(lens, -from_centre * (1 - after / before), true);
    camera.distance = after;
    return camera;
}

}  // namespace

Camera dragged(const Lens& lens, QPointF shift, const QMouseEvent& event) {
    return moved(lens, shift, event.buttons() != Qt::LeftButton || event.modifiers().testFlag(Qt::ShiftModifier));
}

Camera wheeled(const Lens& lens, const QWheelEvent& event) {
    return zoomed(lens, event.angleDelta().y() / 120.0, event.position() - to_qt(lens.frame().center()));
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
            return zoomed(lens, 1, {});
        case Qt::Key_Minus:
            return zoomed(lens, -1, {});
        default:
            return std::nullopt;
    }
}

}  // namespace spinlab::window
