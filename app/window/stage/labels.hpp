#pragma once

#include "app/window/picture/lettering.hpp"
#include "app/window/stage/shot.hpp"

namespace spinlab::window {

/// Round a shape as it is seen: convex, and clockwise on the screen.
[[nodiscard]] QPolygonF silhouette(const Shape& shape, const Lens& lens);

/// Names what the picture shows, clear of its bodies, and leaves out what has no room. Returns where it has written.
std::vector<QRectF> paint_labels(QPainter& painter, const Shot& shot, LabelPlacer& placer);

}  // namespace spinlab::window
