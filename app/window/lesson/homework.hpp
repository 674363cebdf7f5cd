#pragma once

// What students take home from a lesson that has steps.

#include "app/window/lesson/lecture.hpp"

namespace spinlab::window {

/// The copy has no comments either, since they may hold answers.
void save_student_copy(QWidget* parent, const Lecture& lecture);
/// Asks how many variants, and writes them with their key as one PDF.
void export_worksheets(QWidget* parent, const Lecture& lecture);

}  // namespace spinlab::window
