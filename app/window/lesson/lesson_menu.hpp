#pragma once

#include "app/window/lesson/lesson_files.hpp"

namespace spinlab::window {

/// Commands that go through a lesson's steps, and that make and change them.
void add_lesson_menu(QMenu& menu, Lecture& lecture, LessonFiles& files);

}  // namespace spinlab::window
