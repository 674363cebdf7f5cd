#include "app/window/menus.hpp"

#include <QMenuBar>
#include <QSettings>

#include "app/window/controls/transport.hpp"
#include "app/window/export/pictures.hpp"
#include "app/window/export/plots.hpp"
#include "app/window/export/tables.hpp"
#include "app/window/lab/opening.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

/// Calls it now, and whenever what the window shows has changed.
void keep_up(Session& session, QAction* action, const std::function<void()>& refresh) {
    refresh();
    QObject::connect(&session, &Session::view_changed, action, refresh);
    QObject::connect(&session, &Session::settings_changed, action, refresh);
}

QAction* add_switch(QMenu& menu, Session& session, const char* name, const QString& text, Qt::Key key,
                    bool ViewOptions::*option) {
    QAction* action = add_action(menu, name, text, key, [&session, option] {
        ViewOptions options = session.options();
        options.*option = !(options.*option);
        session.set_options(options);
    });
    action->setCheckable(true);
    keep_up(session, action, [&session, action, option] { action->setChecked(session.options().*option); });
    return action;
}

void add_picture_tools(MainWindow& window, QMenu& menu) {
    Session& session = window.session();
    const auto as_tool = [&](QAction* action, const QString& short_name) {
        action->setIcon(icon(action->objectName().toStdString()));
        action->setIconVisibleInMenu(false);
        action->setIconText(short_name);
        show_only_if_moving(session, action);
        window.drawer().add_tool(action);
        return action;
    };
    QAction* viewpoint = add_action(menu, "viewpoint", ui("Next &viewpoint"), Qt::Key_V, [&session] {
        ViewOptions options = session.options();
        options.viewpoint = (options.viewpoint + 1) % static_cast<int>(session.topic().viewpoints.size());
        session.set_options(options);
    });
    keep_up(session, as_tool(viewpoint, {}), [&session, viewpoint] {
        const auto& viewpoints = session.topic().viewpoints;
        viewpoint->setEnabled(viewpoints.size() > 1);
        if (viewpoint->isEnabled()) viewpoint->setIconText(qt(viewpoints.at(session.options().viewpoint).label));
    });
    as_tool(add_switch(menu, session, "free_body", ui("Free-&body arrows"), Qt::Key_B, &ViewOptions::free_body),
            ui("Forces"));
    as_tool(add_switch(menu, session, "strobe", ui("&Strobe"), Qt::Key_S, &ViewOptions::strobe), ui("Strobe"));
    as_tool(add_action(menu, "pin", ui("Pin this run as a &ghost"), Qt::Key_G,
                       [&session] { session.pin_ghost(session.settings()); }),
            ui("Pin"));
    QAction* clear = add_action(menu, "unpin", ui("&Remove the ghosts"), Qt::SHIFT | Qt::Key_G,
                                [&session] { session.clear_ghosts(); });
    keep_up(session, as_tool(clear, ui("Unpin")),
            [&session, clear] { clear->setEnabled(!session.ghost_settings().empty()); });
    add_switch(menu, session, "conceal", ui("&Hide the results"), Qt::Key_H, &ViewOptions::concealed);
}

}  // namespace

void add_file_menu(MainWindow& window, LessonFiles& files) {
    QMenu& menu = *window.menuBar()->addMenu(ui("&File"));
    files.add_commands(menu);
    add_action(menu, "open_recording", ui("Open a re&cording…"), Qt::CTRL | Qt::Key_D,
               [&window] { ask_for_recording(&window, window.session()); });
    menu.addSeparator();
    window.grain().add_exports(menu);
    add_action(menu, "export_trajectory", ui("Export the &trajectory…"), Qt::CTRL | Qt::Key_E,
               [&window] { export_trajectory(&window, window.session()); });
    add_action(menu, "export_events", ui("Export the &events…"), {},
               [&window] { export_events(&window, window.session()); });
    add_action(menu, "export_picture", ui("Export the &picture…"), {},
               [&window] { export_picture(window.canvas(), window.session()); });
    add_action(menu, "export_plots", ui("Export the p&lots…"), {},
               [&window] { export_plots(&window, window.session()); });
    add_action(menu, "export_video", ui("Export a &video…"), {},
               [&window] { export_video(window.stage(), window.session(), window.playback()); });
    for (const char* name : {"open_recording", "export_trajectory", "export_events", "export_plots", "export_video"}) {
        show_only_if_moving(window.session(), menu.findChild<QAction*>(name));
    }
    menu.addSeparator();
    add_action(menu, "quit", ui("&Quit"), Qt::CTRL | Qt::Key_Q, [&window] { window.close(); });
}

void add_edit_menu(MainWindow& window) {
    QMenu& menu = *window.menuBar()->addMenu(ui("&Edit"));
    Session& session = window.session();
    QAction* undo = add_action(menu, "undo", ui("&Undo"), Qt::CTRL | Qt::Key_Z, [&session] { session.undo(); });
    QAction* redo = add_action(menu, "redo", ui("&Redo"), {}, [&session] { session.redo(); });
    redo->setShortcuts({Qt::CTRL | Qt::Key_Y, Qt::CTRL | Qt::SHIFT | Qt::Key_Z});
    keep_up(session, undo, [&session, undo, redo] {
        undo->setEnabled(session.can_undo());
        redo->setEnabled(session.can_redo());
    });
    add_action(menu, "reset", ui("Reset the &settings"), Qt::CTRL | Qt::Key_R, [&session] {
        const Preset* preset = session.preset();
        session.open(preset ? session.topic().settings_for(*preset) : Settings(session.topic()));
    });
}

void add_view_menu(MainWindow& window) {
    QMenu& menu = *window.menuBar()->addMenu(ui("&View"));
    menu.addActions(window.drawer().tabs());
    for (QAction* tab : window.drawer().tabs()) show_only_if_moving(window.session(), tab);
    menu.addSeparator();
    add_picture_tools(window, menu);
    add_action(menu, "frame", ui("&Frame the action"), Qt::Key_F,
               [&window] { window.canvas().set_own_camera(std::nullopt); });
    menu.addSeparator();
    add_action(menu, "next_scene", ui("&Next scene"), Qt::CTRL | Qt::Key_Down, [&window] { window.scenes().step(1); });
    add_action(menu, "previous_scene", ui("Previous s&cene"), Qt::CTRL | Qt::Key_Up,
               [&window] { window.scenes().step(-1); });
    menu.addSeparator();
    QAction* projector = add_action(menu, "projector", ui("&Projector mode"), {},
                                    [&window] { window.set_projector(!look().projector); });
    // A presenter's clicker sends F5 to start a show.
    projector->setShortcuts({Qt::Key_F11, Qt::Key_F5});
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

}  // namespace spinlab::window
