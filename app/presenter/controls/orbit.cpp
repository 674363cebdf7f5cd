#include "app/presenter/controls/orbit.hpp"

#include <algorithm>

namespace spinlab::presenter {

Camera orbited(const figure::Lens& lens, const Vector2& shift) {
    Camera camera = lens.camera();
    camera.azimuth = std::remainder(camera.azimuth - 0.35 * shift.x(), 360);
    camera.elevation = std::clamp(camera.elevation + 0.35 * shift.y(), -90.0, 90.0);
    return camera;
}

Camera panned(const figure::Lens& lens, const Vector2& shift) {
    Camera camera = lens.camera();
    camera.target += lens.pixel() * (shift.y() * lens.up() - shift.x() * lens.right());
    return camera;
}

Camera zoomed(const figure::Lens& lens, double factor, const figure::Point& about) {
    const double before = lens.camera().distance;
    const double after = std::clamp(before / factor, 1e-7, 1e12);
    Camera camera = panned(lens, (lens.frame().center() - about) * (1 - after / before));
    camera.distance = after;
    return camera;
}

}  // namespace spinlab::presenter
