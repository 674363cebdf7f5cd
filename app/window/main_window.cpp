#include "app/window/main_window.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>

#include "app/window/controls/presets.hpp"
#include "app/window/controls/settings_panel.hpp"
#include "app/window/controls/transport.hpp"
#include "app/window/lab/opening.hpp"
#include "app/window/lesson/lesson_bar.hpp"
#include "app/window/lesson/lesson_menu.hpp"
#include "app/window/manual.hpp"
#include "app/window/menus.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

constexpr QSize projector_size(1280, 720);

QString dropped_file(const QDropEvent& event) { return event.mimeData()->urls().value(0).toLocalFile(); }

}  // namespace

MainWindow::MainWindow(const Settings& settings)
    : renderer_(view3d::Renderer::available() ? std::make_unique<view3d::Renderer>() : nullptr),
      session_(settings),
      playback_(session_),
      stage_(new StageView(session_, renderer_.get())),
      drawer_(new Drawer(session_, stage_)),
      grain_(new GrainPage(session_, renderer_.get())),
      scenes_(new SceneList(session_)),
      lecture_(session_, playback_, [this]() -> Canvas& { return canvas(); }),
      files_(lecture_, this) {
    setWindowIcon(icon("spinlab"));
    setAcceptDrops(true);
    add_file_menu(*this, files_);
    add_edit_menu(*this);
    add_view_menu(*this);
    QMenu& play_menu = *menuBar()->addMenu(ui("&Play"));
    show_only_if_moving(session_, play_menu.menuAction());
    auto* transport = new Transport(session_, playback_, play_menu);
    add_lesson_menu(*menuBar()->addMenu(ui("&Lesson")), lecture_, files_);
    add_help_menu(*menuBar()->addMenu(ui("&Help")), session_);
    menuBar()->setCornerWidget(new PresetBox(session_));

    auto* middle = new QVBoxLayout;
    middle->addWidget(files_.notice());
    middle->addWidget(new LessonBar(lecture_));
    middle->addWidget(drawer_, 1);
    middle->addWidget(grain_, 1);
    auto* columns = new QHBoxLayout;
    columns->addWidget(scenes_);
    columns->addLayout(middle, 1);
    columns->addWidget(new SettingsPanel(session_));
    setCentralWidget(new QWidget);
    auto* rows = new QVBoxLayout(centralWidget());
    rows->setContentsMargins({});
    rows->setSpacing(0);
    rows->addLayout(columns, 1);
    rows->addWidget(transport);

    const auto show_page = [this, transport] {
        const bool moves = session_.scene() != nullptr;
        // One page goes before the other comes, or the window would grow to hold both.
        (moves ? static_cast<QWidget*>(grain_) : drawer_)->hide();
        (moves ? static_cast<QWidget*>(drawer_) : grain_)->show();
        transport->setVisible(moves);
    };
    show_page();
    connect(&session_, &Session::topic_changed, this, show_page);

    const auto show_title = [this] {
        const QString name = lecture_.name();
        setWindowTitle(name.isEmpty() ? "Spinlab" : (lecture_.modified() ? "*" : "") + name + " – Spinlab");
    };
    show_title();
    connect(&lecture_, &Lecture::changed, this, show_title);
    resize(projector_size);
    canvas().setFocus();
}

// The widgets refer to the members, which would otherwise go first.
MainWindow::~MainWindow() {
    session_.disconnect();
    delete takeCentralWidget();
    setMenuBar(nullptr);
}

Canvas& MainWindow::canvas() { return session_.scene() ? static_cast<Canvas&>(*stage_) : grain_->view(); }

void MainWindow::set_projector(bool on) {
    const QSizeF room = screen()->size();
    const double zoom = std::min(room.width() / projector_size.width(), room.height() / projector_size.height());
    set_look({look().dark, on, on ? zoom : 1});
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, on));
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

void MainWindow::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && look().projector) return set_projector(false);
    QMainWindow::keyPressEvent(event);
}

void MainWindow::closeEvent(QCloseEvent* event) { event->setAccepted(files_.may_discard()); }

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!dropped_file(*event).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->acceptProposedAction();
    // A dialog must wait until the program that the file came from has been let go.
    QTimer::singleShot(0, this, [this, path = dropped_file(*event)] { open_file(path); });
}

void MainWindow::open_file(const QString& path) {
    const bool is_lesson =
        path.endsWith(".spinlab", Qt::CaseInsensitive) || path.contains(".spinlab.", Qt::CaseInsensitive);
    if (is_lesson) return files_.open(path);
    if (session_.scene()) return open_recording(this, session_, path);
    grain_->open_clump(path, false);
}

QImage MainWindow::screenshot() {
    session_.settle();
    // Each pass lets one more level of the layout find its size.
    for (int pass = 0; pass < 3; ++pass) QApplication::processEvents();
    drawer_->settle();
    grain_->state().settle();
    canvas().draw_now();
    return grab().toImage();
}

}  // namespace spinlab::window
