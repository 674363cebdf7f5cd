#include "app/window/main_window.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>

#include "app/window/controls/presets.hpp"

#include "app/window/controls/commands.hpp"
#include "app/window/grain/grain_page.hpp"
#include "app/window/lesson/lesson_bar.hpp"
#include "app/window/lesson/lesson_menu.hpp"
#include "app/window/manual.hpp"
#include "app/window/menus.hpp"
#include "app/window/motion/motion_page.hpp"
#include "app/window/support/words.hpp"
#include "app/window/workbench/tool_palette.hpp"

namespace spinlab::window {
namespace {

constexpr QSize projector_size(1280, 720);

QString dropped_file(const QDropEvent& event) { return event.mimeData()->urls().value(0).toLocalFile(); }

}  // namespace

MainWindow::MainWindow(const Settings& settings)
    : session_(settings),
      playback_(session_),
      bench_(session_),
      pages_(session_.document,
             {new MotionPage(session_, playback_, bench_, renderer_), new GrainPage(session_, renderer_)}),
      scenes_(new SceneList(session_)),
      lecture_(session_, playback_, pages_),
      files_(lecture_, this),
      settings_(new SettingsPanel(session_)),
      palette_(new ToolPalette(bench_)),
      sidebar_(new Sidebar(bench_)) {
    setWindowIcon(icon("spinlab"));
    setAcceptDrops(true);
    QApplication::instance()->installEventFilter(this);
    add_file_menu(*this, files_);
    add_edit_menu(*this);
    add_view_menu(*this);
    pages_.add_commands(MenuPlace::menu_bar, *menuBar());
    add_workbench_menu(*this);
    add_lesson_menu(*menuBar()->addMenu(ui("&Lesson")), lecture_, files_);
    add_help_menu(*menuBar()->addMenu(ui("&Help")), pages_);
    for (const auto& [name, text, picture] :
         {std::tuple("scene_lesson", ui("Lesson"), "lesson"), {"new_mechanism", ui("Build"), "workbench"}}) {
        auto* action = findChild<QAction*>(name);
        action->setIconText(text);
        action->setIcon(icon(picture));
        action->setIconVisibleInMenu(false);
        scenes_->add_way(action);
    }
    auto* presets = new PresetBox(session_);
    menuBar()->setCornerWidget(presets);
    spoken_label(*presets)->setParent(menuBar());

    auto* above = new QVBoxLayout(above_page_);
    above->addWidget(files_.notice());
    above->addWidget(new LessonBar(lecture_));
    auto* middle = new QVBoxLayout;
    middle->addWidget(above_page_);
    for (Page* page : pages_.all()) middle->addWidget(page, 1);
    columns_->addWidget(scenes_);
    columns_->addWidget(palette_);
    columns_->addLayout(middle, 1);
    columns_->addWidget(sidebar_);
    columns_->addWidget(settings_);
    auto* bottom = new QVBoxLayout(bottom_bars_);
    for (Page* page : pages_.all()) {
        if (QWidget* bar = page->bottom_bar()) bottom->addWidget(bar);
    }
    setCentralWidget(new QWidget);
    auto* rows = new QVBoxLayout(centralWidget());
    for (QVBoxLayout* each : {above, bottom, rows}) {
        each->setContentsMargins({});
        each->setSpacing(0);
    }
    rows->addLayout(columns_, 1);
    rows->addWidget(bottom_bars_);
    connect(&session_.view, &ViewState::panel_changed, this, &MainWindow::show_surroundings);
    connect(&session_.view, &ViewState::options_changed, this, &MainWindow::show_surroundings);
    connect(&session_.view, &ViewState::editing_changed, this, [this] {
        set_folded(look().projector || session_.view.is_editing());
        show_surroundings();
    });
    pages_.show_present();
    show_surroundings();

    const auto show_title = [this] {
        const QString name = lecture_.name();
        const bool is_unsaved = lecture_.modified() || !lecture_.loose_recordings().empty();
        setWindowTitle((is_unsaved ? "*" : "") + (name.isEmpty() ? "Spinlab" : name + " – Spinlab"));
    };
    show_title();
    connect(&lecture_, &Lecture::changed, this, show_title);
    resize(projector_size);
    set_folded(look().projector);
    canvas().setFocus();
}

// The widgets refer to the members, which would otherwise go first.
MainWindow::~MainWindow() {
    session_.document.disconnect();
    session_.view.disconnect();
    session_.runner.disconnect();
    session_.clock.disconnect();
    bench_.disconnect();
    delete takeCentralWidget();
    setMenuBar(nullptr);
}

void MainWindow::set_projector(bool on) {
    const QSizeF room = screen()->size();
    const double zoom = std::min(room.width() / projector_size.width(), room.height() / projector_size.height());
    set_look({look().dark, on, on ? zoom : 1});
    set_folded(on || session_.view.is_editing());
    show_surroundings();
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, on));
}

void MainWindow::set_folded(bool folded) {
    if (folded == is_folded()) return;
    if (scenes_->hasFocus() || settings_->isAncestorOf(focusWidget())) canvas().setFocus();
    settings_->set_folded(folded);
    if (folded)
        static_cast<QBoxLayout*>(bottom_bars_->layout())->insertWidget(0, settings_);
    else
        columns_->addWidget(settings_);
    show_surroundings();
}

void MainWindow::show_surroundings() {
    const bool alone = session_.view.is_picture_alone();
    if (alone) canvas().setFocus();
    scenes_->setVisible(!alone && !is_folded());
    for (QWidget* part : std::array<QWidget*, 2>{palette_, sidebar_})
        part->setVisible(!alone && session_.view.is_editing());
    for (QWidget* part : std::array<QWidget*, 3>{settings_, above_page_, bottom_bars_}) part->setVisible(!alone);
    // The keys of a hidden menu bar would not work.
    menuBar()->setMaximumHeight(alone || is_asking_the_class(session_) ? 0 : QWIDGETSIZE_MAX);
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

// macOS does not name a file in the arguments. It sends this event, at the start or at any later time.
bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::FileOpen) return QMainWindow::eventFilter(watched, event);
    open_when_free(static_cast<QFileOpenEvent*>(event)->file());
    return true;
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && session_.view.is_picture_alone())
        return session_.view.set_picture_alone(false);
    if (event->key() == Qt::Key_Escape && look().projector) return set_projector(false);
    QMainWindow::keyPressEvent(event);
}

void MainWindow::closeEvent(QCloseEvent* event) { event->setAccepted(files_.may_discard()); }

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!dropped_file(*event).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->acceptProposedAction();
    open_when_free(dropped_file(*event));
}

// A dialog must wait until the program that the file came from has been let go, and one that is open must not lose
// the lesson that it is about.
void MainWindow::open_when_free(const QString& path) {
    QTimer::singleShot(QApplication::activeModalWidget() ? 200 : 0, this, [this, path] {
        if (QApplication::activeModalWidget()) return open_when_free(path);
        open_file(path);
    });
}

void MainWindow::open_file(const QString& path) {
    const bool is_lesson =
        path.endsWith(".spinlab", Qt::CaseInsensitive) || path.contains(".spinlab.", Qt::CaseInsensitive);
    if (is_lesson) return files_.open(path);
    pages_.present().open_file(path);
}

QImage MainWindow::screenshot() {
    session_.runner.settle();
    // Each pass lets one more level of the layout find its size.
    for (int pass = 0; pass < 3; ++pass) QApplication::processEvents();
    pages_.present().settle();
    canvas().draw_now();
    return grab().toImage();
}

}  // namespace spinlab::window
