#pragma once

#include "app/window/lesson/lecture.hpp"

namespace spinlab::window {

/// Lists the questions, to go to one, move it or remove it. It shows no answer, since the class may be watching.
void list_steps(QWidget* parent, Lecture& lecture);

}  // namespace spinlab::window
