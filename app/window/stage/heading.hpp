#pragma once

// The time, the contact's state and the read-outs.

#include "app/window/stage/shot.hpp"

namespace spinlab::window {

/// Whether a picture has so little height to spare that they always stand at its left, and its labels are smaller.
[[nodiscard]] bool is_squat(QSize size);
[[nodiscard]] QMargins heading_room(HeadingPlace place);
void paint_heading(QPainter& painter, const Shot& shot, double bottom);

/// The same and the board, for a screen reader.
[[nodiscard]] QString spoken_summary(const Session& session, const std::string& notice);

}  // namespace spinlab::window
