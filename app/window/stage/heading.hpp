#pragma once

// The time, the contact's state and the read-outs.

#include "app/window/stage/shot.hpp"

namespace spinlab::window {

/// They stand along the top, or down the left of a picture that has little height to spare.
[[nodiscard]] QMargins heading_room(QSize size);
void paint_heading(QPainter& painter, const Shot& shot, double bottom);

/// The same and the board, for a screen reader.
[[nodiscard]] QString spoken_summary(const Session& session, const std::string& notice);

}  // namespace spinlab::window
