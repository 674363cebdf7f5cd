#include "app/window/lab/keeping.hpp"

#include <QFileInfo>

#include "app/files/output_file.hpp"
#include "app/window/support/file_dialogs.hpp"
#include "app/window/support/long_task.hpp"
#include "app/window/support/question.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

std::string short_name_of(const Recording& recording) {
    return qt(recording.name).simplified().left(100).toStdString();
}

bool save_lab_lesson(QWidget* parent, Document& document, const Lesson& lesson, const Recording& recording) {
    const QString path = ask_save_path(parent, ui("Save the lesson"), QFileInfo(qt(recording.name)).completeBaseName(),
                                       {ui("Lessons (*.spinlab)")});
    return !path.isEmpty() && attempt(parent, [&] {
        write_whole_file(path.toStdString(), lesson_text(lesson));
        document.mark_recording(lesson.settings.topic(), false);
    });
}

/// False if the user cancels.
bool offer_own_lesson(QWidget* parent, Document& document, const Lesson& lesson, const Recording& recording,
                      const QString& question) {
    const std::string reply = ask(parent, question,
                                  {{"save", ui("Save…"), QMessageBox::AcceptRole, true},
                                   {"discard", ui("Discard"), QMessageBox::DestructiveRole},
                                   {"cancel", ui("Cancel"), QMessageBox::RejectRole}});
    return reply == "save" ? save_lab_lesson(parent, document, lesson, recording) : reply == "discard";
}

}  // namespace

Lesson lab_lesson(const Document& document, const Topic& topic) {
    Lesson lesson(document.settings_on(topic).value_or(Settings(topic)));
    lesson.panel = Panel::data;
    if (const SharedMeasured measured = document.measured_on(topic)) lesson.recording = measured->recording;
    return lesson;
}

bool may_discard_recording(QWidget* parent, Document& document, const Topic& topic) {
    const Lesson lesson = lab_lesson(document, topic);
    return !lesson.recording || !document.has_unsaved_recording(topic) ||
           offer_own_lesson(
               parent, document, lesson, *lesson.recording,
               ui("Your work on the recording “%1” in the scene “%2” is not saved. Save it as a lesson of its own?",
                  {short_name_of(*lesson.recording), topic.title}));
}

bool may_lose_fit(QWidget* parent, Document& document, const Topic& topic) {
    const Lesson lesson = lab_lesson(document, topic);
    return !lesson.recording ||
           offer_own_lesson(parent, document, lesson, *lesson.recording,
                            ui("The lesson's steps keep their own settings, so the values that you have found for the "
                               "recording “%1” would be lost. Save that work as a lesson of its own?",
                               {short_name_of(*lesson.recording)}));
}

bool may_remove_trial(QWidget* parent, const Recording& recording) {
    return ask(parent, ui("Remove the trial “%1”, with your work on it?", {short_name_of(recording)}),
               {{"remove", ui("Remove"), QMessageBox::DestructiveRole},
                {"cancel", ui("Cancel"), QMessageBox::RejectRole}}) == "remove";
}

Arrival ask_about_arrival(QWidget* parent, Document& document, const Topic& topic, const Recording& next) {
    const Lesson lesson = lab_lesson(document, topic);
    if (!lesson.recording || lesson.recording->table == next.table) return Arrival::replaces;
    const QString question =
        ui("The scene “%1” already has the recording “%2”. Is “%3” another trial of that experiment, or does it "
           "replace it?",
           {topic.title, short_name_of(*lesson.recording), short_name_of(next)});
    const Reply add{"add", ui("Add as a trial"), QMessageBox::AcceptRole, true};
    const Reply replace{"replace", ui("Replace"), QMessageBox::DestructiveRole};
    const Reply cancel{"cancel", ui("Cancel"), QMessageBox::RejectRole};
    const std::string reply = document.has_unsaved_recording(topic)
                                  ? ask(parent, question + "\n\n" + ui("Your work on the first one is not saved."),
                                        {add, {"save", ui("Save, then replace…")}, replace, cancel})
                                  : ask(parent, question, {add, replace, cancel});
    if (reply == "add") return Arrival::joins;
    const bool replaces =
        reply == "save" ? save_lab_lesson(parent, document, lesson, *lesson.recording) : reply == "replace";
    return replaces ? Arrival::replaces : Arrival::cancelled;
}

}  // namespace spinlab::window
