#include "app/window/lesson/lesson_files.hpp"

#include <QFile>
#include <QFileInfo>
#include <QMessageBox>
#include <QSettings>

#include "app/core/output_file.hpp"
#include "app/window/controls/transport.hpp"
#include "app/window/support/long_task.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

QString lesson_filter() { return ui("Lessons (*.spinlab)"); }

QStringList recent_lessons() { return QSettings().value("recent").toStringList().mid(0, 8); }

void remember_lesson(const QString& path) {
    QStringList paths = recent_lessons();
    paths.prepend(QFileInfo(path).absoluteFilePath());
    paths.removeDuplicates();
    QSettings().setValue("recent", paths);
}

}  // namespace

Lesson shipped_lesson(const Scene& scene) {
    const QString name = qt(scene.name) + ".spinlab";
    QFile file(":/lessons/" + QLocale().name().section('_', 0, 0) + "/" + name);
    if (!file.exists()) file.setFileName(":/lessons/" + name);
    if (!file.open(QIODevice::ReadOnly)) return Lesson(Settings(scene));
    return parse_lesson(file.readAll().toStdString(), scene.name);
}

void LessonFiles::add_commands(QMenu& menu) {
    add_action(menu, "open", ui("&Open a lesson…"), Qt::CTRL | Qt::Key_O, [this] {
        const QString path = ask_open_path(parent_, ui("Open a lesson"), lesson_filter() + ";;" + ui("All files (*)"));
        if (!path.isEmpty()) open(path);
    });
    QMenu* recent = menu.addMenu(ui("&Recent lessons"));
    recent->setObjectName("recent");
    QObject::connect(&menu, &QMenu::aboutToShow, recent, [this, recent] {
        recent->clear();
        for (const QString& path : recent_lessons()) {
            // In a menu, & would mark a key and a tab would start one.
            add_action(*recent, "recent_lesson", path.simplified().replace('&', "&&"), {},
                       [this, path] { open(path); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    add_action(menu, "save", ui("&Save the lesson"), Qt::CTRL | Qt::Key_S, [this] { save(false); });
    add_action(menu, "save_as", ui("Save the lesson &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { save(true); });
}

void LessonFiles::open(const QString& path) {
    attempt(parent_, [&] {
        std::ignore = read_lesson(path.toStdString());
        if (!may_discard()) return;
        // Read again, since the steps may just have been saved to this very file.
        lecture_.open(read_lesson(path.toStdString()), path);
        remember_lesson(path);
    });
}

bool LessonFiles::save(bool ask_where) {
    // What is on show is saved, and never over a lesson of another scene. Unsaved steps come first.
    const bool fresh = lecture_.is_of_another_scene() && !lecture_.modified();
    QString path = fresh ? QString() : lecture_.path();
    if (ask_where || path.isEmpty()) {
        const QString name = path.isEmpty() ? qt(lecture_.session().scene().name) : QFileInfo(path).completeBaseName();
        path = ask_save_path(parent_, ui("Save the lesson"), name, {lesson_filter()});
    }
    return !path.isEmpty() && attempt(parent_, [&] {
        if (fresh) lecture_.close();
        write_whole_file(path.toStdString(), lesson_text(lecture_.as_lesson()));
        lecture_.mark_saved(path);
        remember_lesson(path);
    });
}

bool LessonFiles::may_discard() {
    if (!lecture_.modified()) return true;
    const auto choice =
        QMessageBox::question(parent_, "Spinlab", ui("The lesson has changes that are not saved. Save them?"),
                              QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return choice == QMessageBox::Save ? save(false) : choice == QMessageBox::Discard;
}

}  // namespace spinlab::window
