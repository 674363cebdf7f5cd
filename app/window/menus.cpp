#include "app/window/menus.hpp"

#include <QMenuBar>
#include <QSettings>

#include "app/window/controls/commands.hpp"
#include "app/window/controls/scene_chooser.hpp"
#include "app/window/controls/solve_dialog.hpp"
#include "app/window/lesson/web_export.hpp"
#include "app/window/motion/motion_page.hpp"
#include "app/window/support/long_task.hpp"
#include "app/window/support/words.hpp"
#include "app/window/workbench/bench_commands.hpp"

namespace spinlab::window {
namespace {

/// `make` gives a mechanism that is new to the window.
void start_editing(MainWindow& window, const std::function<Settings()>& make) {
    attempt(&window, [&] {
        const Settings mechanism = make();
        const std::size_t steps = window.lecture().steps().size();
        if ((steps == 0 || steps == most_steps) && !window.files().may_close_lesson()) return;
        const Panel panel = window.session().view.panel();
        const bool shows_forces = window.session().view.options().free_body;
        window.lecture().take_up(mechanism);
        ViewOptions options = window.session().view.options();
        options.free_body = shows_forces;
        window.session().view.set_options(options);
        window.session().view.set_panel(panel);
        window.playback().rewind();
        window.session().view.set_editing(true);
    });
}

}  // namespace

void open_workbench(MainWindow& window) {
    Session& session = window.session();
    const Topic& topic = session.document.topic();

    if (!as_own_mechanism(topic) || !window.lecture().has_topic(topic))
        return start_editing(window, [&] { return workbench::editable_copy(session.document.settings()); });
    window.playback().rewind();
    session.view.set_editing(true);
}

void add_file_menu(MainWindow& window, LessonFiles& files) {
    QMenu& menu = *window.menuBar()->addMenu(ui("&File"));
    add_action(menu, "gallery", ui("Choose from the &gallery…"), Qt::CTRL | Qt::Key_G,
               [&window] { choose_scene(&window, window.session().document); });
    files.add_commands(menu);
    window.pages().add_commands(MenuPlace::open, menu);
    menu.addSeparator();
    add_action(menu, "export", ui("&Export…"), Qt::CTRL | Qt::Key_E, [&window] {
        std::vector<ExportChoice> choices = window.pages().present().exports();
        if (window.session().document.scene() || window.lecture().step())
            choices.push_back(web_page_export(window.lecture()));
        ask_to_export(&window, choices);
    });
    menu.addSeparator();
    add_action(menu, "quit", ui("&Quit"), Qt::CTRL | Qt::Key_Q, [&window] { window.close(); });
}

void add_edit_menu(MainWindow& window) {
    QMenu& menu = *window.menuBar()->addMenu(ui("&Edit"));
    Session& session = window.session();
    QAction* undo =
        add_action(menu, "undo", ui("&Undo"), Qt::CTRL | Qt::Key_Z, [&session] { session.document.undo(); });
    QAction* redo = add_action(menu, "redo", ui("&Redo"), {}, [&session] { session.document.redo(); });
    redo->setShortcuts({Qt::CTRL | Qt::Key_Y, Qt::CTRL | Qt::SHIFT | Qt::Key_Z});
    keep_up(session, undo, [&session, undo, redo] {
        undo->setEnabled(session.document.can_undo());
        redo->setEnabled(session.document.can_redo());
    });
    add_action(menu, "reset", ui("Reset the &settings"), Qt::CTRL | Qt::Key_R, [&session] {
        const Preset* preset = session.document.preset();
        session.document.open(preset ? session.document.topic().settings_for(*preset)
                                     : Settings(session.document.topic()));
    });
    QAction* solve = add_action(menu, "solve", ui("Solve &for…"), Qt::CTRL | Qt::Key_F,
                                [&window, &session] { solve_for(&window, session.document, 0); });
    keep_up(session, solve, [&session, solve] {
        solve->setEnabled(session.document.scene() && !session.document.scene()->outcomes.empty());
    });
}

void add_view_menu(MainWindow& window) {
    QMenu& menu = *window.menuBar()->addMenu(ui("&View"));
    window.pages().add_commands(MenuPlace::view, menu);
    add_switch(menu, window.session(), "conceal", ui("&Hide the results"), Qt::Key_H, &ViewOptions::concealed);
    add_action(menu, "frame", ui("&Frame the action"), Qt::Key_F, [&window] {
        window.canvas().set_own_camera(std::nullopt);
        window.findChild<BenchView*>()->frame();
    });
    menu.addSeparator();
    add_action(menu, "next_scene", ui("&Next scene"), Qt::CTRL | Qt::Key_Down, [&window] { window.scenes().step(1); });
    add_action(menu, "previous_scene", ui("Previous s&cene"), Qt::CTRL | Qt::Key_Up,
               [&window] { window.scenes().step(-1); });
    menu.addSeparator();
    QAction* projector = add_action(menu, "projector", ui("&Projector mode"), {},
                                    [&window] { window.set_projector(!look().projector); });
    // A presenter's clicker sends F5 to start a show.
    projector->setShortcuts({Qt::Key_F11, Qt::Key_F5});
    add_action(menu, "picture_alone", ui("The picture &alone"), Qt::Key_P,
               [&window] { window.session().view.set_picture_alone(!window.session().view.is_picture_alone()); });
    add_action(menu, "fold", ui("Fold or &unfold the settings"), Qt::Key_U,
               [&window] { window.set_folded(!window.is_folded()); });
    window.settings_panel().offer_kept_sliders(*menu.addMenu(ui("Sliders to &keep")));
    QAction* dark = add_action(menu, "dark", ui("&Dark theme"), {}, [] {
        Look next = look();
        next.dark = !next.dark;
        QSettings().setValue("dark", next.dark);
        set_look(next);
    });
    projector->setCheckable(true);
    dark->setCheckable(true);
    QObject::connect(&menu, &QMenu::aboutToShow, dark, [projector, dark] {
        projector->setChecked(look().projector);
        dark->setChecked(look().dark);
    });
}

void add_workbench_menu(MainWindow& window) {
    QMenu& menu = *window.menuBar()->addMenu(ui("&Workbench"));
    Session& session = window.session();
    add_action(menu, "new_mechanism", ui("&New mechanism"), Qt::CTRL | Qt::Key_M,
               [&window] { start_editing(window, [] { return workbench::settings_for({}); }); });
    QAction* open = add_action(menu, "workbench", ui("&Open in the workbench"), Qt::Key_W, [&window, &session] {
        session.view.is_editing() ? session.view.set_editing(false) : open_workbench(window);
    });
    open->setIcon(icon("workbench"));
    open->setIconVisibleInMenu(false);
    const auto follow = [&session, open] {
        open->setEnabled(workbench::can_be_edited(session.document.topic()));
        open->setText(session.view.is_editing() ? ui("&Close the workbench") : ui("&Open in the workbench"));
        open->setIconText(session.view.is_editing() ? ui("Done") : ui("Workbench"));
        open->setToolTip(open->text().remove('&') + " (W)");
    };
    keep_up(session, open, follow);
    QObject::connect(&session.view, &ViewState::editing_changed, open, follow);
    for (Page* page : window.pages().all()) {
        if (auto* motion = qobject_cast<MotionPage*>(page)) motion->add_tool(open);
    }
    menu.addSeparator();
    add_bench_commands(menu, window.bench(), window.inspector());
    // A file whose mechanism cannot run opens where that can be seen and mended.
    QObject::connect(&window.lecture(), &Lecture::opened, open, [&session] {
        const MechanismScene* made = as_own_mechanism(session.document.topic());
        if (made && made->is_draft() && !made->faults(session.document.settings()).empty())
            session.view.set_editing(true);
    });
}

}  // namespace spinlab::window
