#include "app/window/lesson/lesson_menu.hpp"

#include "app/window/controls/commands.hpp"
#include "app/window/lesson/homework.hpp"
#include "app/window/lesson/step_dialog.hpp"
#include "app/window/lesson/step_list.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

/// Closes the open lesson, and asks for the first step of a new one, with the settings that are on show.
void start_new_lesson(QWidget* parent, Lecture& lecture, LessonFiles& files) {
    Session& session = lecture.session();
    // Saving goes back to the old lesson's scene, and closing takes its mechanisms away.
    const Settings shown = session.document.settings();
    if (!files.may_close_lesson()) return;
    session.view.set_editing(false);
    lecture.close();
    if (&session.document.topic() != &shown.topic()) session.document.open(shown);
    write_step(parent, lecture, true);
}

void add_step(QWidget* parent, Lecture& lecture, LessonFiles& files) {
    // A drawing or a lab that was left for another scene has nothing to do with the steps that begin here.
    if (lecture.steps().empty() && lecture.is_of_another_scene()) return start_new_lesson(parent, lecture, files);
    write_step(parent, lecture, true);
}

}  // namespace

void add_lesson_menu(QMenu& menu, Lecture& lecture, LessonFiles& files) {
    QWidget* parent = menu.parentWidget()->window();
    const auto when = [&lecture](QAction* action, const std::function<bool()>& possible) {
        action->setEnabled(possible());
        QObject::connect(&lecture, &Lecture::changed, action, [action, possible] { action->setEnabled(possible()); });
    };
    const auto has_steps = [&lecture] { return !lecture.steps().empty(); };
    const auto on_a_step = [&lecture] { return lecture.step() != nullptr; };
    add_action(menu, "scene_lesson", ui("&Start this scene's lesson"), Qt::CTRL | Qt::Key_L, [&] {
        const Topic& topic = lecture.session().document.topic();
        const Lesson lesson = shipped_lesson(topic);
        if (files.may_discard()) lecture.open(lesson, {}, lesson);
    });
    add_action(menu, "inertia_lecture", ui("Start the lecture on &inertia"), {}, [&] {
        const std::optional<Lesson> lesson = shipped_lesson_named("inertia");
        if (lesson && files.may_discard()) lecture.open(*lesson, {}, *lesson);
    });
    when(add_action(menu, "advance", ui("&Play, explain, or go on"), Qt::Key_PageDown, [&] { lecture.advance(); }),
         [&] { return !lecture.steps().empty() || lecture.session().view.options().concealed; });
    when(add_action(menu, "go_back", ui("&Back"), Qt::Key_PageUp, [&] { lecture.go_back(); }), has_steps);
    when(add_action(menu, "list_steps", ui("Lis&t the steps…"), Qt::CTRL | Qt::SHIFT | Qt::Key_L,
                    [&, parent] { list_steps(parent, lecture); }),
         has_steps);
    menu.addSeparator();
    add_action(menu, "new_lesson", ui("&New lesson…"), Qt::CTRL | Qt::SHIFT | Qt::Key_N,
               [&, parent] { start_new_lesson(parent, lecture, files); });
    add_action(menu, "add_step", ui("&Add these settings as a step…"), Qt::CTRL | Qt::Key_N,
               [&, parent] { add_step(parent, lecture, files); });
    when(add_action(menu, "edit_step", ui("&Change this step…"), Qt::Key_F2,
                    [&, parent] { write_step(parent, lecture, false); }),
         on_a_step);
    menu.addSeparator();
    when(add_action(menu, "student_copy", ui("Save a copy wit&hout the answers…"), {},
                    [&, parent] { save_student_copy(parent, lecture); }),
         has_steps);
    when(add_action(menu, "worksheet", ui("&Worksheets…"), {}, [&, parent] { export_worksheets(parent, lecture); }),
         has_steps);
    menu.addSeparator();
    when(add_action(menu, "close_lesson", ui("Cl&ose the lesson"), Qt::CTRL | Qt::Key_W,
                    [&] {
                        if (files.may_close_lesson()) lecture.close();
                    }),
         [&] { return !lecture.steps().empty() || !lecture.name().isEmpty() || lecture.modified(); });
}

}  // namespace spinlab::window
