#pragma once

// What students take home from a lesson that has steps.

#include "app/window/lesson/lecture.hpp"

namespace spinlab::window {

/// The copy has no comments either, since they may hold answers.
void save_student_copy(QWidget* parent, const Lecture& lecture);
/// A PDF of each question with its figure, and with its answer or with room for one.
void export_worksheet(QWidget* parent, const Lecture& lecture);

/// Its pictures are those of SheetFigures.
[[nodiscard]] QString worksheet_html(const QString& title, const std::vector<Step>& steps, bool with_answers);

}  // namespace spinlab::window
