#pragma once

#include "app/lessons/gallery/gallery.hpp"
#include "app/lessons/lesson.hpp"

namespace spinlab {

/// The file's questions, in the reader's language, as a lesson of its `gallery_scene`.
[[nodiscard]] Lesson gallery_lesson(const EmbeddedFile& file);

}  // namespace spinlab
