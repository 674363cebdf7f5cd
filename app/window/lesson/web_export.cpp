#include "app/window/lesson/web_export.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QFileInfo>
#include "app/files/output_file.hpp"
#include "app/web/web_page.hpp"
#include "app/window/support/file_dialogs.hpp"
#include "app/window/support/long_task.hpp"
#include "app/window/support/question.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

Lesson lesson_on_show(Lecture& lecture) {
    const Session& session = lecture.session();
    Lesson lesson = lecture.is_of_another_scene() ? Lesson(session.document.settings()) : lecture.as_lesson();
    lesson.time = 0;
    if (!lesson.steps.empty()) return lesson;
    lesson.view = session.view.options();
    lesson.panel = session.view.panel();
    lesson.camera = lecture.canvas().own_camera();
    lesson.ghosts = session.document.ghost_settings();
    return lesson;
}

void write_page(QWidget* parent, Lecture& lecture, const std::string& language, bool has_answers) {
    const QString title = ui("Export a web page");
    const Lesson lesson = lesson_on_show(lecture);
    web::WebPage page;
    if (!attempt_long(parent, title, [&](const Progress&) { page = web::web_page_of(lesson, language, has_answers); }))
        return;
    QStringList omissions;
    for (const std::string& omission : page.omissions) omissions << qt(omission);
    if (!omissions.isEmpty() && ask(parent, omissions.join('\n'),
                                    {{"export", ui("Export…"), QMessageBox::AcceptRole},
                                     {"cancel", ui("Cancel"), QMessageBox::RejectRole}}) != "export")
        return;
    const QString name = lecture.is_of_another_scene() ? "" : QFileInfo(lecture.path()).completeBaseName();
    const QString path = ask_save_path(parent, title, name.isEmpty() ? qt(lesson.settings.topic().name) : name,
                                       {ui("Web pages (*.html)")});
    if (!path.isEmpty()) attempt(parent, [&] { write_whole_file(path.toStdString(), page.html); });
}

}  // namespace

ExportChoice web_page_export(Lecture& lecture) {
    return {"web_page", ui("A web page, for students to play"), [&lecture](OptionDialog& dialog) -> ExportPlan {
                auto* answers = dialog.add("answers", {}, new QCheckBox(ui("With the answers")));
                answers->setChecked(true);
                answers->setVisible(lecture.step() != nullptr);
                auto* language = dialog.add("language", ui("Language"), new QComboBox);
                for (const std::string_view code : web::page_languages())
                    language->addItem(code == "en" ? "English" : QLocale(qt(code)).nativeLanguageName(), qt(code));
                language->setCurrentIndex(std::max(0, language->findData(QLocale().name().section('_', 0, 0))));
                return {{}, [&lecture, answers, language, parent = dialog.parentWidget()] {
                            write_page(parent, lecture, language->currentData().toString().toStdString(),
                                       answers->isChecked());
                        }};
            }};
}

}  // namespace spinlab::window
