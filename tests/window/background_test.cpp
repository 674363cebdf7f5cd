// The window goes on while runs are being found, and says so when one fails.

#include <gmock/gmock.h>

#include <QLabel>
#include <QProgressDialog>

#include "app/window/map/map_panel.hpp"
#include "tests/support/files.hpp"
#include "tests/window/support/rigged_scene.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {
namespace {
using namespace window;
using testing::HasSubstr;

class InTheBackground : public testing::Test {
protected:
    /// The scene's default run is on show, and the rigged one is not yet there.
    void ask_for_held_run() {
        rig.hold(true);
        session.document.change(rig.settings());
        ASSERT_FALSE(session.runner.is_current());
    }
    void let_go() {
        rig.hold(false);
        session.runner.settle();
    }
    void open_a_recording() {
        std::string table = "t (s),x (m)\n";
        for (int i = 0; i < 30; ++i) table += std::to_string(0.1 * i) + ',' + std::to_string(0.3 + 0.001 * i) + '\n';
        write_file(folder / "ball.csv", table);
        user.drop(folder / "ball.csv");
        ASSERT_TRUE(session.document.measured());
    }
    void show(Panel panel) {
        session.view.set_panel(panel);
        std::ignore = user.window.screenshot();
    }
    std::string described(const QString& name) {
        // A panel's tab has the panel's name.
        QList<QWidget*> named = user.window.findChildren<QWidget*>(name);
        named.removeIf([](const QWidget* widget) { return widget->inherits("QToolButton"); });
        return named.at(0)->accessibleDescription().toStdString();
    }

    TemporaryFolder folder;
    RiggedScene rig{"turntable"};
    User user{"turntable"};
    Session& session = user.session();
};

TEST(StartingUp, DoesNotWaitForTheFirstRunAndKeepsTheLessonsTimeAndCamera) {
    RiggedScene rig("turntable");
    rig.hold(true);
    Lesson lesson(rig.settings());
    lesson.view.viewpoint = 1;
    lesson.ghosts = {rig.settings("mu=0.2")};
    lesson.time = 3;
    lesson.camera = Camera{10, 20, 3};
    MainWindow window(lesson.settings);
    window.lecture().open(lesson, {}, lesson);
    window.show();
    ASSERT_TRUE(QTest::qWaitForWindowExposed(&window));
    EXPECT_FALSE(window.session().runner.is_current());
    EXPECT_FALSE(window.findChild<QLabel*>("fate")->isEnabled());
    const Lesson saved = window.lecture().as_lesson();
    EXPECT_TRUE(saved.ghosts == lesson.ghosts);
    EXPECT_EQ(saved.time, 3);

    rig.hold(false);
    window.session().runner.settle();
    EXPECT_TRUE(window.session().runner.is_current());
    EXPECT_TRUE(window.findChild<QLabel*>("fate")->isEnabled());
    EXPECT_EQ(window.session().clock.time(), 3);
    EXPECT_EQ(window.session().runner.ghosts().at(0)->outlook.viewpoint, 1);
    EXPECT_TRUE(window.canvas().own_camera());
    EXPECT_EQ(rig.long_calls, 0);
}

TEST_F(InTheBackground, GhostsArePinnedAtOnceAndArriveLater) {
    ask_for_held_run();
    for (const double mu : {0.1, 0.2, 0.3, 0.4, 0.45}) {
        session.document.drag({{"mu", mu}});
        user.press(Qt::Key_G);
    }
    ASSERT_EQ(session.document.ghost_settings().size(), 4);
    EXPECT_TRUE(session.runner.ghosts().empty());
    let_go();
    ASSERT_EQ(session.runner.ghosts().size(), 4);
    EXPECT_EQ(session.runner.ghosts().front()->run->settings()["mu"], 0.2);
    EXPECT_EQ(session.runner.ghosts().back(), session.runner.shown());
}

TEST_F(InTheBackground, NeitherAViewpointNorPinningFindsAMotionAgain) {
    session.document.change(rig.settings());
    session.runner.settle();
    user.press(Qt::Key_G);
    session.document.drag({{"mu", 0.2}});
    session.runner.settle();
    user.press(Qt::Key_V);
    session.runner.settle();
    EXPECT_EQ(session.runner.shown()->outlook.viewpoint, 1);
    EXPECT_EQ(session.runner.ghosts().at(0)->outlook.viewpoint, 1);
    EXPECT_EQ(rig.runs_made, 2);
}

TEST_F(InTheBackground, ALessonGoesOnAtOnceAndAStepPlaysFromTheStartWhenItsRunComes) {
    rig.hold(true);
    Lesson lesson(rig.settings());
    lesson.steps = {{.settings = rig.settings("mu=0.2")}, {.settings = rig.settings("mu=0.4")}};
    lesson.steps.back().compare = true;
    user.window.lecture().open(lesson, {}, lesson);
    for (int click = 0; click < 4; ++click) user.press(Qt::Key_PageDown);
    QTest::qWait(80);
    EXPECT_TRUE(user.window.playback().playing());
    EXPECT_EQ(session.clock.chosen_time(), 0);
    let_go();
    EXPECT_EQ(session.runner.ghosts().at(0)->run->settings()["mu"], 0.2);
    EXPECT_TRUE(QTest::qWaitFor([&] { return session.clock.time() > 0; }));
}

TEST_F(InTheBackground, TheWindowsThreadReadsOnlyTheTimeOnShow) {
    open_a_recording();
    session.document.change(rig.settings());
    user.press(Qt::Key_G);
    session.document.drag({{"mu", 0.2}});
    for (const char* tool : {"strobe", "free_body", "viewpoint"}) user.choose(tool);
    for (const Panel panel : {Panel::plots, Panel::energy, Panel::theory, Panel::data}) show(panel);
    EXPECT_THAT(described("data_chart"), HasSubstr("rms"));
    session.clock.set_time(RiggedScene::duration);
    session.view.set_panel(Panel::map);
    ASSERT_TRUE(QTest::qWaitFor([&] { return described("map").find("→") != std::string::npos; }, 60'000));
    session.document.choose_topic(catalogue().front());
    show(Panel::plots);
    EXPECT_EQ(rig.times_read, 2);
    EXPECT_EQ(rig.long_calls, 0);
}

TEST_F(InTheBackground, TheGhostsOfASceneThatIsLeftAreFreedAndComeBackWithIt) {
    session.document.set_ghosts({rig.settings("mu=0.1"), rig.settings("mu=0.2")});
    session.runner.settle();
    user.window.canvas().draw_now();
    EXPECT_EQ(rig.runs_alive, 2);
    session.document.choose_topic(catalogue().front());
    EXPECT_TRUE(QTest::qWaitFor([&] { return rig.runs_alive == 0; }));
    EXPECT_EQ(rig.long_calls, 0);
    session.document.choose_topic(rig.settings().scene());
    session.runner.settle();
    EXPECT_EQ(session.runner.ghosts().size(), 2);
}

TEST_F(InTheBackground, AnExportWaitsForItsRunAndCanBeCancelledMeanwhile) {
    ask_for_held_run();
    int cancelled = 0;
    QTimer canceller;
    canceller.callOnTimeout([&] {
        auto* progress = qobject_cast<QProgressDialog*>(QApplication::activeModalWidget());
        if (!progress) return;
        progress->cancel();
        ++cancelled;
    });
    canceller.start(10);
    for (const char* what : {"trajectory", "events", "plots", "video"}) {
        user.answer_with_enter();
        user.ask_to_export(what);
    }
    EXPECT_EQ(cancelled, 4);
}

TEST_F(InTheBackground, ARunThatFailsIsAMessageAndNoOtherIsExportedInItsPlace) {
    rig.runs_fail = true;
    session.document.change(rig.settings());
    user.window.playback().toggle();
    show(Panel::none);
    EXPECT_THAT(described("stage"), HasSubstr("other settings. There is not enough memory."));
    EXPECT_FALSE(user.find<QLabel>("fate").isEnabled());
    EXPECT_TRUE(QTest::qWaitFor([&] { return !user.window.playback().playing(); }));
    user.answer_with_enter();
    user.dismiss_message();
    user.ask_to_export("trajectory");
    EXPECT_THAT(user.message.toStdString(), HasSubstr("not enough memory"));

    rig.runs_fail = false;
    session.document.drag({{"mu", 0.2}});
    session.runner.settle();
    EXPECT_TRUE(session.runner.is_current());
    EXPECT_EQ(session.runner.problem(), "");
}

TEST_F(InTheBackground, AGhostThatFailsIsAMessageAndTheOthersAreShown) {
    rig.runs_fail = true;
    session.document.set_ghosts({rig.settings(), settings_of("turntable", "mu=0.2")});
    show(Panel::none);
    EXPECT_THAT(described("stage"), HasSubstr("A ghost could not be worked out. There is not enough memory."));
    EXPECT_EQ(session.runner.ghosts().size(), 1);
}

TEST_F(InTheBackground, EveryPanelSaysWhenItsWorkFails) {
    open_a_recording();
    session.view.set_panel(Panel::none);
    session.document.change(rig.settings());
    show(Panel::none);
    rig.readings_fail = true;
    const auto says_why = HasSubstr("There is not enough memory.");
    for (const auto& [panel, name] : {std::pair(Panel::plots, "chart"), {Panel::data, "data_chart"}}) {
        show(panel);
        EXPECT_THAT(described(name), says_why);
    }
    show(Panel::energy);
    EXPECT_THAT(described("energy"), says_why);
    show(Panel::theory);
    EXPECT_THAT(user.find<QLabel>("theory_notice").text().toStdString(), says_why);
    show(Panel::map);
    EXPECT_THAT(user.find<MapPanel>().state().problem().toStdString(), says_why);
    user.choose("strobe");
    show(Panel::none);
    EXPECT_THAT(described("stage"), says_why);
}

}  // namespace
}  // namespace spinlab::test
