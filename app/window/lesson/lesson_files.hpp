#pragma once

#include <QMenu>

#include "app/window/lesson/lecture.hpp"

namespace spinlab::window {

/// The lesson that comes with a scene.
[[nodiscard]] Lesson shipped_lesson(const Scene& scene);

/// Opens and saves lessons, asking and telling the user as needed. What fails leaves the open lesson as it is.
class LessonFiles {
public:
    LessonFiles(Lecture& lecture, QWidget* parent) : lecture_(lecture), parent_(parent) {}

    void add_commands(QMenu& menu);
    void open(const QString& path);
    /// Asks first if there are unsaved steps.
    [[nodiscard]] bool may_discard();

private:
    bool save(bool ask_where);

    Lecture& lecture_;
    QWidget* parent_;
};

}  // namespace spinlab::window
