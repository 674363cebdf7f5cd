#pragma once

#include <QPainter>

#include "app/files/progress.hpp"
#include "app/window/picture/camera.hpp"
#include "app/window/view3d/renderer.hpp"

namespace spinlab::window {

/// A view of a frame as the renderer drew it, or the piece of it that is needed, which may be none.
struct RenderedView {
    QImage image;
    QRectF place;

    void paint(QPainter& painter) const { painter.drawImage(place, image); }
};

/// A 3D picture with text over it, ready to be drawn.
struct Drawing {
    view3d::DrawList frame;
    /// Where each view of the frame lies in the picture.
    std::vector<QRect> places;
    Lens lens;
    /// Gets no views if they could not be drawn.
    std::function<void(QPainter&, const std::vector<RenderedView>&)> paint;
};

/// Draws a tile at a time and reports after each, so that no step is much longer than a frame on the screen. Null if it
/// cannot be drawn.
[[nodiscard]] QImage draw_in_tiles(view3d::Renderer& renderer, const Drawing& drawing, QSize pixels,
                                   const Progress& progress);

}  // namespace spinlab::window
