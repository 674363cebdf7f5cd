#pragma once

// What the tracks' colours mean, and the scale, along the picture's lower edge.

#include "app/window/stage/shot.hpp"

namespace spinlab::window {

[[nodiscard]] int legend_room(const Session& session, const Scales& scales, int width);
/// Returns its top.
double paint_legend(QPainter& painter, const Shot& shot);

}  // namespace spinlab::window
