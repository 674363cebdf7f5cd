#pragma once

#include "app/window/export/frame_writer.hpp"

namespace spinlab::window {

/// An animation that repeats for ever. It needs no other program.
[[nodiscard]] std::unique_ptr<FrameWriter> gif_writer(const QString& path, QSize size, int frames_a_second,
                                                      Breathe breathe);

}  // namespace spinlab::window
