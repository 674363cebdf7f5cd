#include "app/window/lesson/step_dialog.hpp"

#include <QApplication>
#include <QCheckBox>
#include <QPushButton>

#include "app/window/controls/option_dialog.hpp"
#include "app/window/lesson/task_form.hpp"
#include "app/window/support/long_task.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"
#include "scenes/language/input_error.hpp"

namespace spinlab::window {
namespace {

QPlainTextEdit* paragraph_field(const std::string& text) {
    auto* field = new QPlainTextEdit(qt(text));
    field->setTabChangesFocus(true);
    field->setMaximumHeight(em(*field, 4.6));
    field->moveCursor(QTextCursor::End);
    return field;
}

/// A list of values, and a button that puts the chosen one where the user last typed.
QWidget* inserter_for(const Topic& topic, const std::vector<QPlainTextEdit*>& fields) {
    auto* picker = new QuotationPicker(topic, "value", {});
    auto* button = new QPushButton(ui("Insert"));
    button->setObjectName("insert");
    button->setAutoDefault(false);
    picker->layout()->addWidget(button);
    const auto target = std::make_shared<QPlainTextEdit*>(fields.front());
    QObject::connect(qApp, &QApplication::focusChanged, button, [fields, target](QWidget* /*before*/, QWidget* now) {
        if (const auto found = std::ranges::find(fields, now); found != fields.end()) *target = *found;
    });
    QObject::connect(button, &QPushButton::clicked, button, [picker, target] {
        if (!picker->text().empty()) (*target)->insertPlainText(qt('{' + picker->text() + '}'));
        (*target)->setFocus();
    });
    return picker;
}

}  // namespace

void write_step(QWidget* parent, Lecture& lecture, bool is_new) {
    std::vector<Step> steps = lecture.steps();
    const std::size_t index = is_new && !steps.empty() ? lecture.index() + 1 : lecture.index();
    if (is_new && steps.size() >= most_steps)
        return show_problem(parent, ui("A lesson has at most %1 steps.", {brief(most_steps)}));
    if (is_new) steps.insert(steps.begin() + static_cast<long>(index), lecture.present_as_step());
    Step& step = steps[index];

    OptionDialog dialog(parent, is_new ? ui("Add a step") : ui("Change the step"), is_new ? ui("Add") : ui("Change"));
    auto* question = dialog.add("question", ui("Question"), paragraph_field(step.question));
    auto* answer = dialog.add("answer", ui("Answer"), paragraph_field(step.answer));
    auto* homework = new TaskForm(step.task, step.settings);
    dialog.add("inserter", ui("A value in the text"),
               inserter_for(step.settings.topic(), {question, answer, &homework->choices_field()}));
    dialog.add("task", {}, homework);
    auto* title = dialog.add("title", ui("Lesson's title"), new QLineEdit(qt(lecture.title())));
    auto* compare = dialog.add("compare", {}, new QCheckBox(ui("Show the step before as a ghost")));
    compare->setChecked(step.compare);
    compare->setEnabled(index > 0 && &steps[index - 1].settings.topic() == &step.settings.topic());
    auto* retake = is_new ? nullptr : dialog.add("retake", {}, new QCheckBox(ui("Take the present settings and view")));
    Task task;
    const auto check = [&] {
        if (question->toPlainText().trimmed().isEmpty()) throw InputError(i18n("A step needs a question."));
        task = homework->task();
    };
    if (!dialog.ask(check)) return;
    if (retake && retake->isChecked()) step = lecture.present_as_step();
    step.question = question->toPlainText().trimmed().toStdString();
    step.answer = answer->toPlainText().trimmed().toStdString();
    step.task = task;
    step.compare = compare->isChecked();
    lecture.edit(title->text().trimmed().toStdString(), std::move(steps), index);
    lecture.explain();
}

}  // namespace spinlab::window
