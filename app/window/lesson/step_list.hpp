#pragma once

#include "app/window/lesson/lecture.hpp"

namespace spinlab::window {

/// Swaps the present step with another.
void move_step(Lecture& lecture, std::size_t to);
/// Removes the present step, if the user agrees.
void remove_step(QWidget* parent, Lecture& lecture);
/// Lists the questions, to go to one, move it or remove it. It shows no answer, since the class may be watching.
void list_steps(QWidget* parent, Lecture& lecture);

}  // namespace spinlab::window
