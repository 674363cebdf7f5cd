#pragma once

#include <QPainter>

#include "app/files/progress.hpp"
#include "app/window/picture/figure_painter.hpp"
#include "app/window/view3d/renderer.hpp"

namespace spinlab::window {

/// A view of a frame as the renderer drew it, or the piece of it that is needed, which may be none.
struct RenderedView {
    QImage image;
    QRectF place;
};

/// A figure, ready to be drawn.
struct Drawing {
    Drawing(figure::Figure shown, double pixel_ratio, bool smooth);

    /// It gets no views if they could not be drawn.
    void paint(QPainter& painter, const std::vector<RenderedView>& views) const;

    /// Its triangles have gone into the `frame`.
    figure::Figure figure;
    view3d::DrawList frame;
};

/// Draws a tile at a time and reports after each, so that no step is much longer than a frame on the screen. Null if it
/// cannot be drawn.
[[nodiscard]] QImage draw_in_tiles(view3d::Renderer& renderer, const Drawing& drawing, QSize pixels,
                                   const Progress& progress);

}  // namespace spinlab::window
