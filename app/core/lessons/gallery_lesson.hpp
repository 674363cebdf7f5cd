#pragma once

#include "app/core/gallery/gallery.hpp"
#include "app/core/lessons/lesson.hpp"

namespace spinlab {

/// The file's questions, in the reader's language, as a lesson of its `gallery_scene`.
[[nodiscard]] Lesson gallery_lesson(const GalleryFile& file);

}  // namespace spinlab
