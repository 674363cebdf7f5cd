#pragma once

// The board of results and the friction gauges, at the picture's right edge.

#include "app/window/stage/shot.hpp"

namespace spinlab::window {

/// The same throughout a run, and empty if there are none.
[[nodiscard]] QSize side_notes_size(const ShownRun& shown, const ViewOptions& options);
/// Returns the area that they cover. The board gives way if there is no room for the gauges too.
QRectF paint_side_notes(QPainter& painter, const Shot& shot, double top, double bottom);

}  // namespace spinlab::window
