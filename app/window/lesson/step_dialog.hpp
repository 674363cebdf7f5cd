#pragma once

#include "app/window/lesson/lecture.hpp"

namespace spinlab::window {

/// Asks for a step's text and task. A new step goes after the present one, and has the present settings.
void write_step(QWidget* parent, Lecture& lecture, bool is_new);

}  // namespace spinlab::window
