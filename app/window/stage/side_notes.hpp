#pragma once

// The board of results and the friction gauges, at the picture's right edge.

#include "app/window/stage/shot.hpp"

namespace spinlab::window {

/// The same throughout a run, and 0 if there are none.
[[nodiscard]] int side_notes_width(const ShownRun& shown, const ViewOptions& options);
/// Returns the area that they cover. The board gives way if there is no room for the gauges too.
QRectF paint_side_notes(QPainter& painter, const Shot& shot, double top, double bottom);

}  // namespace spinlab::window
