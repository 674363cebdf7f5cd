#include "app/window/motion/motion_page.hpp"

#include <QStackedWidget>

#include "app/lessons/gallery/gallery.hpp"
#include "app/window/controls/commands.hpp"
#include "app/window/export/pictures.hpp"
#include "app/window/export/tables.hpp"
#include "app/window/lab/opening.hpp"
#include "app/window/motion/hand_menu.hpp"
#include "app/window/motion/plot_export.hpp"
#include "app/window/motion/transport.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {

namespace {

/// In the workbench it shows the bench, unless the bodies stand apart.
QWidget* stage_or_bench(const ViewState& view, StageView* stage, BenchView* bench) {
    auto* both = new QStackedWidget;
    both->addWidget(stage);
    both->addWidget(bench);
    const auto follow = [&view, both, stage, bench] {
        const bool shows_bench = view.is_editing() && !view.options().apart;
        if (both->currentWidget() == (shows_bench ? static_cast<QWidget*>(bench) : stage)) return;
        both->setCurrentIndex(shows_bench ? 1 : 0);
        // Whoever hands the keyboard to the picture means the one on show.
        stage->setFocusProxy(shows_bench ? bench : nullptr);
        stage->setFocus();
    };
    QObject::connect(&view, &ViewState::editing_changed, both, follow);
    QObject::connect(&view, &ViewState::options_changed, both, follow);
    return both;
}

}  // namespace

MotionPage::MotionPage(Session& session, Playback& playback, Bench& bench, view3d::Renderer& renderer)
    : session_(session),
      playback_(playback),
      bench_(bench),
      stage_(new StageView(session, playback, renderer)),
      bench_view_(new BenchView(bench)),
      drawer_(new Drawer(session, stage_or_bench(session.view, stage_, bench_view_), *new QVBoxLayout(this))),
      transport_(new Transport(session, playback)) {
    layout()->setContentsMargins({});
    layout()->setSpacing(0);
}

void MotionPage::settle() {
    drawer_->settle();
    bench_.wait(-1);
}

QString MotionPage::manual() const {
    const Topic& topic = session_.document.topic();
    if (is_in_gallery(topic)) return "docs/gallery.md";
    return is_builtin(topic) ? "docs/scenes/" + qt(topic.name) + ".md" : QString("docs/workbench.md");
}

void MotionPage::add_commands(MenuPlace place, QWidget& menu) {
    switch (place) {
        case MenuPlace::open:
            add_action(menu, "open_recording", ui("Open a re&cording…"), Qt::CTRL | Qt::Key_D,
                       [this] { ask_for_recording(window(), session_); });
            break;
        case MenuPlace::view:
            add_view_commands(menu);
            break;
        case MenuPlace::menu_bar:
            auto* play = new QMenu(ui("&Play"), &menu);
            play->addActions(transport_->actions());
            menu.addAction(play->menuAction());
            menu.addAction(make_hand_menu(session_, menu)->menuAction());
    }
}

std::vector<ExportChoice> MotionPage::exports() {
    return {trajectory_export(session_), events_export(session_), picture_export(*stage_, session_, true),
            plots_export(window(), session_), video_export(*stage_, session_, playback_)};
}

void MotionPage::add_view_commands(QWidget& menu) {
    Session& session = session_;
    menu.addActions(drawer_->tabs());
    auto* separator = new QAction(&menu);
    separator->setSeparator(true);
    menu.addAction(separator);
    const auto as_tool = [&](QAction* action, const QString& short_name) {
        action->setIcon(icon(action->objectName().toStdString()));
        action->setIconVisibleInMenu(false);
        action->setIconText(short_name);
        drawer_->add_tool(action);
        return action;
    };
    QAction* viewpoint = add_action(menu, "viewpoint", ui("Next &viewpoint"), Qt::Key_V, [&session] {
        ViewOptions options = session.view.options();
        options.viewpoint = (options.viewpoint + 1) % static_cast<int>(session.document.topic().viewpoints.size());
        session.view.set_options(options);
    });
    keep_up(session, as_tool(viewpoint, {}), [&session, viewpoint] {
        const auto& viewpoints = session.document.topic().viewpoints;
        viewpoint->setEnabled(viewpoints.size() > 1);
        if (viewpoint->isEnabled()) viewpoint->setIconText(qt(viewpoints.at(session.view.options().viewpoint).label));
    });
    QAction* oblique = add_action(menu, "oblique", ui("&Oblique or square on"), Qt::Key_O, [this] {
        stage_->set_own_camera(std::nullopt);
        session_.view.set_oblique(!session_.view.is_oblique());
    });
    const auto offer_oblique = [&session, oblique] { oblique->setEnabled(session.runner.shown()->stage.is_planar); };
    offer_oblique();
    connect(&session.runner, &Runner::run_changed, oblique, offer_oblique);
    add_action(menu, "next_body", ui("Choose the next bod&y"), Qt::Key_C, [&session] {
        const auto chosen = session.chosen_body();
        session.choose_body(chosen ? *chosen + 1 : 0);
    });
    as_tool(add_switch(menu, session, "free_body", ui("Forces"), Qt::Key_B, &ViewOptions::free_body), ui("Forces"));
    as_tool(add_switch(menu, session, "apart", ui("&Bodies apart"), Qt::Key_A, &ViewOptions::apart), ui("Apart"));
    QAction* strobe = add_switch(menu, session, "strobe", ui("&Strobe"), Qt::Key_S, &ViewOptions::strobe);
    connect(&session.view, &ViewState::editing_changed, strobe,
            [&session, strobe] { strobe->setEnabled(!session.view.is_editing()); });
    as_tool(strobe, ui("Strobe"));
    as_tool(add_action(menu, "pin", ui("Keep this run as a &ghost"), Qt::Key_G,
                       [&session] { session.document.pin_ghost(session.document.settings()); }),
            ui("Ghost"));
    QAction* clear = add_action(menu, "unpin", ui("&Remove the ghosts"), Qt::SHIFT | Qt::Key_G,
                                [&session] { session.document.clear_ghosts(); });
    keep_up(session, as_tool(clear, ui("No ghosts")),
            [&session, clear] { clear->setEnabled(!session.document.ghost_settings().empty()); });
}

void MotionPage::open_file(const QString& path) { open_recording(window(), session_, path); }

void MotionPage::load(const Lesson& lesson) {
    session_.document.set_ghosts(lesson.ghosts);
    // A lesson that is reloaded comes without its data if the user's are to stay.
    if (lesson.recording) {
        session_.document.set_recording(lesson.recording);
        session_.document.mark_recording(session_.document.topic(), false);
    }
    session_.clock.set_time(lesson.time);
}

void MotionPage::drop_data() {
    for (const SharedTopic& each : session_.document.topics()) session_.document.drop_recording(*each);
}

void MotionPage::store_data(Lesson& lesson) const {
    const SharedMeasured& measured = session_.document.measured();
    lesson.recording = measured ? std::optional(measured->recording) : std::nullopt;
}

void MotionPage::store_run(Lesson& lesson) const {
    // The window shows no time beyond the end of the run, and a ghost that is given twice only once.
    const bool is_cut_short = session_.runner.is_current() &&
                              session_.clock.time() == std::min(lesson.time, session_.runner.shown()->run->end());
    if (!lesson.view.concealed && !is_cut_short) lesson.time = session_.clock.chosen_time();
    std::vector<Settings> ghosts = session_.document.ghost_settings();
    const auto holds_all = [](const std::vector<Settings>& some, const std::vector<Settings>& others) {
        return std::ranges::all_of(others, [&](const Settings& each) { return std::ranges::count(some, each) > 0; });
    };
    if (!holds_all(ghosts, lesson.ghosts) || !holds_all(lesson.ghosts, ghosts)) lesson.ghosts = std::move(ghosts);
}

}  // namespace spinlab::window
