#pragma once

#include "app/window/picture/shot.hpp"

namespace spinlab::window {

/// The room that the text needs round what is framed, in a picture of this size.
[[nodiscard]] QMargins overlay_margins(const Session& session, const Scales& scales, QSize size, bool close_up);
[[nodiscard]] QRect close_up_area(QSize size);

/// Draws the images of `compose`, and all text over them. With no images it says that OpenGL is missing.
void paint_shot(QPainter& painter, const Shot& shot, const std::vector<QImage>& images);

/// The time, the contact's state and the read-outs, for a screen reader.
[[nodiscard]] QString spoken_summary(const Session& session);

}  // namespace spinlab::window
