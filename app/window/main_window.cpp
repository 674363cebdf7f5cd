#include "app/window/main_window.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QMenuBar>

#include "app/window/controls/presets.hpp"
#include "app/window/controls/scene_list.hpp"
#include "app/window/controls/settings_panel.hpp"
#include "app/window/controls/transport.hpp"
#include "app/window/export/tables.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {

MainWindow::MainWindow(const Settings& settings)
    : renderer_(view3d::Renderer::available() ? std::make_unique<view3d::Renderer>() : nullptr),
      session_(settings),
      playback_(session_),
      stage_(new StageView(session_, renderer_.get())) {
    setWindowTitle("Spinlab");
    setWindowIcon(icon("spinlab"));
    add_file_menu();
    add_view_menu();
    menuBar()->setCornerWidget(new PresetBox(session_));

    auto* sentence = plain_label();
    sentence->setMargin(6);
    const auto show_sentence = [this, sentence] {
        sentence->setText(qt(session_.preset() ? session_.preset()->what_to_watch : session_.scene().summary));
    };
    show_sentence();
    connect(&session_, &Session::opened, this, show_sentence);

    auto* middle = new QVBoxLayout;
    middle->addWidget(sentence);
    middle->addWidget(stage_, 1);
    auto* columns = new QHBoxLayout;
    auto* scenes = new SceneList;
    for (const Scene& scene : catalogue()) {
        scenes->add(scene.name, qt(scene.title), qt(scene.summary), [this, &scene] { session_.choose_scene(scene); });
    }
    scenes->mark(session_.scene().name);
    connect(&session_, &Session::scene_changed, scenes, [this, scenes] { scenes->mark(session_.scene().name); });
    columns->addWidget(scenes);
    columns->addLayout(middle, 1);
    columns->addWidget(new SettingsPanel(session_));
    setCentralWidget(new QWidget);
    auto* rows = new QVBoxLayout(centralWidget());
    rows->setContentsMargins({});
    rows->setSpacing(0);
    rows->addLayout(columns, 1);
    rows->addWidget(new Transport(session_, playback_, *menuBar()->addMenu(ui("&Play"))));
    resize(1280, 720);
    stage_->setFocus();
}

// The widgets refer to the members, which would otherwise go first.
MainWindow::~MainWindow() {
    delete takeCentralWidget();
    setMenuBar(nullptr);
}

void MainWindow::add_file_menu() {
    QMenu& menu = *menuBar()->addMenu(ui("&File"));
    add_action(menu, "export_trajectory", ui("Export the &trajectory…"), Qt::CTRL | Qt::Key_E,
               [this] { export_trajectory(this, session_); });
    add_action(menu, "export_events", ui("Export the &events…"), {}, [this] { export_events(this, session_); });
    menu.addSeparator();
    add_action(menu, "quit", ui("&Quit"), Qt::CTRL | Qt::Key_Q, [this] { close(); });
}

void MainWindow::add_view_menu() {
    QMenu& menu = *menuBar()->addMenu(ui("&View"));
    add_action(menu, "frame", ui("&Frame the action"), Qt::Key_F, [this] { stage_->set_own_camera(std::nullopt); });
}

bool MainWindow::event(QEvent* event) {
    // Space plays, unless it is pressing a button that was reached with the keyboard.
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space &&
        qobject_cast<QAbstractButton*>(focusWidget())) {
        event->accept();
        return true;
    }
    return QMainWindow::event(event);
}

QImage MainWindow::screenshot() {
    session_.settle();
    QApplication::processEvents();
    stage_->draw_now();
    return grab().toImage();
}

}  // namespace spinlab::window
