#pragma once

#include <QImage>

#include "app/window/view3d/draw_list.hpp"

namespace spinlab::view3d {

/// Draws one view of a frame without OpenGL, at `scale` times its size. It paints what the shaders of `make_effect`
/// paint. The image is null if there is no memory for it.
[[nodiscard]] QImage rasterize(const DrawList& frame, const View& view, int scale);

}  // namespace spinlab::view3d
