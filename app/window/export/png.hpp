#pragma once

#include <QImage>

#include "app/window/export/stepwise_task.hpp"

namespace spinlab::window {

/// The bytes of a PNG file. A large one takes seconds to compress, so that is done on another thread.
[[nodiscard]] std::string png_of(const QImage& image, const Breathe& breathe);

}  // namespace spinlab::window
