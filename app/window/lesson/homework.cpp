#include "app/window/lesson/homework.hpp"

#include <QBuffer>
#include <QCheckBox>
#include <QFileInfo>
#include <QPdfWriter>
#include <QTextDocument>

#include "app/files/output_file.hpp"
#include "app/window/controls/option_dialog.hpp"
#include "app/window/export/paper.hpp"
#include "app/window/export/stepwise_task.hpp"
#include "app/window/lesson/sheet_figures.hpp"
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

std::string pdf_of(QTextDocument& sheet, const QString& title) {
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter writer(&bytes);
    set_up_paper(writer, title);
    // The document adds margins and page numbers of its own.
    writer.setPageMargins({0, 0, 0, 0});
    QFont font = sheet.defaultFont();
    font.setPointSize(11);
    sheet.setDefaultFont(font);
    sheet.print(&writer);
    return bytes.data().toStdString();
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

QString worksheet_html(const QString& title, const std::vector<Step>& steps, bool with_answers) {
    QString html = title.isEmpty() ? QString() : "<h2>" + title.toHtmlEscaped() + "</h2>";
    for (std::size_t i = 0; i < steps.size(); ++i) {
        html += QString("<p style='white-space:pre-wrap; page-break-before:%1'><b>%2. ")
                    .arg(i > 0 && i % 2 == 0 ? "always" : "auto")
                    .arg(i + 1);
        html += with_subscripts(steps[i].question) + "</b></p>";
        html += QString("<p align='center' style='margin-bottom:%1px'><img src='figure%2'></p>")
                    .arg(with_answers ? 12 : 90)
                    .arg(i);
        if (with_answers)
            html += "<p style='white-space:pre-wrap; margin-bottom:30px'>" + with_subscripts(steps[i].answer) + "</p>";
    }
    return html;
}

void export_worksheet(QWidget* parent, const Lecture& lecture) {
    OptionDialog dialog(parent, ui("Export a worksheet"), ui("Export…"));
    const auto* answers = dialog.add("answers", {}, new QCheckBox(ui("With the answers")));
    if (!dialog.ask()) return;
    const QString name = handout_name(lecture, answers->isChecked() ? ui("answers") : ui("questions"));
    const QString path = ask_save_path(parent, dialog.windowTitle(), name, {ui("Documents (*.pdf)")});
    if (path.isEmpty()) return;
    attempt(parent, [&] {
        StepwiseTask task(parent, dialog.windowTitle());
        const Lesson lesson = lecture.lesson().value();
        SheetFigures figures;
        for (std::size_t step = 0; step < lesson.steps.size(); ++step) {
            task.advance(static_cast<double>(step) / static_cast<double>(lesson.steps.size()));
            figures.add(lesson, step);
        }
        QTextDocument sheet;
        sheet.documentLayout()->registerHandler(QTextFormat::ImageObject, &figures);
        sheet.setHtml(worksheet_html(qt(lecture.title()), lecture.steps(), answers->isChecked()));
        write_whole_file(path.toStdString(), pdf_of(sheet, qt(lecture.title())));
    });
}

}  // namespace spinlab::window
