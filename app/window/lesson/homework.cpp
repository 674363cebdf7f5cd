#include "app/window/lesson/homework.hpp"

#include <QFileInfo>
#include <QLabel>
#include <QSpinBox>

#include "app/files/output_file.hpp"
#include "app/presenter/homework/variants.hpp"
#include "app/window/controls/option_dialog.hpp"
#include "app/window/export/stepwise_task.hpp"
#include "app/window/lesson/worksheets.hpp"
#include "app/window/support/file_dialogs.hpp"
#include "app/window/support/long_task.hpp"
#include "app/window/support/words.hpp"
#include "scenes/language/input_error.hpp"

namespace spinlab::window {
namespace {

QString handout_name(const Lecture& lecture, const QString& ending) {
    const QString name = QFileInfo(lecture.path()).completeBaseName();
    return name.isEmpty() ? ending : name + "-" + ending;
}

}  // namespace

void save_student_copy(QWidget* parent, const Lecture& lecture) {
    const Lesson copy = without_answers(lecture.lesson().value());
    const QString path = ask_save_path(parent, ui("Save a copy without the answers"),
                                       handout_name(lecture, ui("questions")), {ui("Lessons (*.spinlab)")});
    if (path.isEmpty()) return;
    attempt(parent, [&] {
        if (!lecture.path().isEmpty() && same_file(path.toStdString(), lecture.path().toStdString()))
            throw InputError(i18n("This is the lesson itself, which would lose its answers. Choose another name."));
        write_whole_file(path.toStdString(), lesson_text(copy));
    });
}

void export_worksheets(QWidget* parent, const Lecture& lecture) {
    constexpr int usual_class = 30;
    OptionDialog dialog(parent, ui("Worksheets"), ui("Export…"));
    auto* count = dialog.add("variants", ui("Students"), new QSpinBox);
    count->setRange(1, presenter::most_variants);
    const bool has_variants = presenter::has_variants(lecture.steps());
    count->setValue(has_variants ? usual_class : 1);
    if (!has_variants)
        dialog.add("hint", {}, new QLabel(ui("All get the same numbers. To vary them, press F2 and open Homework.")));
    if (!dialog.ask()) return;
    const QString path =
        ask_save_path(parent, dialog.windowTitle(), handout_name(lecture, ui("worksheets")), {ui("Documents (*.pdf)")});
    if (path.isEmpty()) return;
    QStringList remarks;
    attempt(parent, [&] {
        StepwiseTask task(parent, dialog.windowTitle());
        // The lesson's file may be reloaded while the window breathes.
        const Lesson lesson = lecture.lesson().value();
        const Worksheets sheets = worksheets_of(lesson, count->value(), [&](double share) { task.advance(share); });
        write_whole_file(path.toStdString(), sheets.pdf);
        for (const std::string& remark : sheets.remarks) remarks += qt(remark);
    });
    if (!remarks.empty()) show_problem(parent, ui("The worksheets are written.") + "\n\n" + remarks.join("\n\n"));
}

}  // namespace spinlab::window
