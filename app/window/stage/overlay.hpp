#pragma once

#include "app/window/picture/drawing.hpp"
#include "app/window/stage/shot.hpp"

namespace spinlab::window {

/// The room that the text needs round what is framed, in a picture of this size.
[[nodiscard]] QMargins overlay_margins(const Session& session, const Scales& scales, QSize size, HeadingPlace heading);
/// Of all that stands in the upper right corner, under the heading.
[[nodiscard]] QSize corner_notes_size(const Session& session, QSize size, bool close_up);
[[nodiscard]] QRect close_up_area(QSize size, HeadingPlace heading);

/// Draws the views of `compose`, and all text over them. With no views it says that there is no picture.
/// Returns the places of the labels and of the side notes.
std::vector<QRectF> paint_shot(QPainter& painter, const Shot& shot, const std::vector<RenderedView>& views);

/// A boxed message, if there is one to give or the picture could not be drawn.
void paint_notice(QPainter& painter, const QRectF& area, QString notice, bool picture_is_drawn);

}  // namespace spinlab::window
