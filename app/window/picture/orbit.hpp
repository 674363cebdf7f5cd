#pragma once

#include <QKeyEvent>
#include <QMouseEvent>
#include <QWheelEvent>

#include "app/window/picture/figure_painter.hpp"

namespace spinlab::window {

/// The camera after a drag: the left button orbits, and any other, or Shift, pans.
[[nodiscard]] Camera dragged(const Lens& lens, QPointF shift, const QMouseEvent& event);
/// Zooms about the pointer.
[[nodiscard]] Camera wheeled(const Lens& lens, const QWheelEvent& event);
/// Arrows orbit, Shift and arrows pan, and + and − zoom. Empty for any other key.
[[nodiscard]] std::optional<Camera> keyed(const Lens& lens, const QKeyEvent& event);

}  // namespace spinlab::window
