#include <gmock/gmock.h>

#include <QComboBox>
#include <QPushButton>

#include "app/window/controls/fields.hpp"
#include "app/window/controls/pad_area.hpp"
#include "app/window/controls/slider.hpp"
#include "app/window/motion/timeline.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/posix/file_size_limit.hpp"
#include "tests/support/programs.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {
namespace {
using namespace window;
using testing::HasSubstr;

/// Without the heading and the legend, which have red and blue of their own.
QImage track_picture(User& user) {
    user.session().runner.settle();
    user.find<StageView>().draw_now();
    return user.find<StageView>().grab(user.find<StageView>().rect().adjusted(0, 60, 0, -40)).toImage();
}

TEST(Controls, TheRunFollowsASliderWhileItIsDraggedAndTheTimeStays) {
    User user("sphere", "mu=0.1");
    user.session().clock.set_time(0.4);
    const double before = user.run().time_of("roll").value();
    auto& slider = user.find<Slider>("mu");
    User::drag(slider, slider.place_of(0.1), slider.place_of(0.4), [&] {
        EXPECT_NEAR(user.setting("mu"), 0.4, 0.003);
        EXPECT_NEAR(user.run().time_of("roll").value(), before * 0.1 / user.setting("mu"), 1e-12);
    });
    EXPECT_EQ(user.session().clock.time(), 0.4);
}

TEST(Controls, ThePadsSetTheSpinAndTheLaunchAndTheExportIsThatOfTheCli) {
    User user("sphere");
    auto& spin = user.find<PadArea>("spin_theta");
    auto& launch = user.find<PadArea>("v0x");
    User::drag(spin, spin.place_of(20, 70), spin.place_of(90, 90));
    User::drag(launch, launch.place_of(0, 0), launch.place_of(-1.5, 1.5));
    EXPECT_TRUE(vector_at(user.run(), "w", 0).isApprox(Vector3(0, user.setting("spin"), 0)));
    EXPECT_TRUE(vector_at(user.run(), "v", 0).isApprox(Vector3(-1.5, 1.5, 0)));

    const TemporaryFolder folder;
    for (const std::string dialect : {"comma", "semicolon"}) {
        for (const std::string table : {"trajectory", "events"}) {
            user.answer([&](QWidget& dialog) {
                user.find<QComboBox>("dialect", &dialog).setCurrentIndex(dialect == "comma" ? 0 : 1);
                QTest::keyClick(&dialog, Qt::Key_Return);
            });
            user.answer_with_file(folder / (table + dialect + ".csv"));
            user.ask_to_export(QString::fromStdString(table));
        }
        const Finished cli = run_cli({"run", "sphere", "--set=spin_theta=90", "--set=spin_phi=90", "--set=v0x=-1.5",
                                      "--set=v0y=1.5", "--dialect", dialect, "--events", folder / "cli.csv"});
        EXPECT_EQ(read_file(folder / ("trajectory" + dialect + ".csv")), cli.out);
        EXPECT_EQ(read_file(folder / ("events" + dialect + ".csv")), read_file(folder / "cli.csv"));
    }
}

TEST(Controls, TheTrackIsRedWhereItSlipsAndBlueWhereItRolls) {
    User user("sphere");
    // By then the red and blue arrows are gone.
    user.session().clock.set_time(user.run().end());
    const QImage both = track_picture(user);
    EXPECT_GT(pixels_of(Colour::red, both), 200);
    EXPECT_GT(pixels_of(Colour::blue, both), 200);

    User::click(user.find<QPushButton>("action"));
    const QImage rolling = track_picture(user);
    EXPECT_EQ(pixels_of(Colour::red, rolling), 0);
    EXPECT_GT(pixels_of(Colour::blue, rolling), 200);
}

TEST(Controls, ARefusedValueIsExplainedBesideItsFieldAndTheRunStays) {
    User user("sphere");
    auto& field = user.find<NumberField>("mu");
    User::type(field, "0,25");
    EXPECT_EQ(user.setting("mu"), 0.25);
    User::type(field, "-1");
    EXPECT_EQ(user.run().settings()["mu"], 0.25);
    EXPECT_EQ(field.text(), "-1");
    EXPECT_THAT(user.find<ProblemLabel>("problem").text().toStdString(), HasSubstr("mu must be from 0"));
}

TEST(Controls, KeysMoveSlidersPadsAndTheTime) {
    User user("sphere", "mu=0.1 v0x=0.6");
    user.find<Slider>("mu").setFocus();
    user.press(Qt::Key_Right);
    EXPECT_GT(user.setting("mu"), 0.1);
    user.find<PadArea>("v0x").setFocus();
    user.press(Qt::Key_Left);
    EXPECT_LT(user.setting("v0x"), 0.6);
    user.press(Qt::Key_N);
    EXPECT_EQ(user.session().clock.time(), user.run().time_of("roll"));
    user.press(Qt::Key_Space);
    EXPECT_TRUE(QTest::qWaitFor([&] { return user.session().clock.time() > user.run().time_of("roll"); }));
    user.press(Qt::Key_R);
    EXPECT_EQ(user.session().clock.time(), 0);
}

TEST(Controls, APresetOpensPausedAtItsStart) {
    User user("sphere");
    auto& timeline = user.find<Timeline>();
    User::drag(timeline, {timeline.x_of(1), 20}, {timeline.x_of(2), 20});
    EXPECT_NEAR(user.session().clock.time(), 2, 0.02);
    user.press(Qt::Key_Space);
    QTest::keyClick(&user.find<QComboBox>("presets"), Qt::Key_Down);
    EXPECT_EQ(user.session().document.preset(), &user.session().document.topic().presets.at(1));
    EXPECT_EQ(user.session().clock.time(), 0);
    EXPECT_FALSE(user.window.playback().playing());
}

TEST(Controls, AFailedExportSaysWhyAndLeavesNoFile) {
    User user("sphere");
    const TemporaryFolder folder;
    user.answer_with_enter();
    user.answer_with_file(folder / "run.csv");
    user.dismiss_message();
    {
        const FileSizeLimit full_disk(20'000);
        user.ask_to_export("trajectory");
    }
    EXPECT_THAT(user.message.toStdString(), HasSubstr("run.csv"));
    EXPECT_TRUE(folder.names().empty());
}

TEST(Screenshot, IsTakenWithAndWithoutOpenGl) {
    const TemporaryFolder folder;
    const auto take = [&](const char* integration) {
        const Finished done = run_program("/usr/bin/env", {integration, program_path("spinlab"), "sphere", "--set",
                                                           "mu=0.2", "--at=4", "--screenshot", folder / "a.png"});
        EXPECT_EQ(done.status, 0) << done.err;
        const QImage image(QString::fromStdString(folder / "a.png"));
        EXPECT_EQ(image.size(), QSize(1280, 720));
        return pixels_of(Colour::blue, image.copy(150, 140, 750, 450));
    };
    const int with_opengl = take("QT_XCB_GL_INTEGRATION=");
    EXPECT_GT(with_opengl, 200);
    EXPECT_NEAR(take("QT_XCB_GL_INTEGRATION=none"), with_opengl, 0.02 * with_opengl);
}

TEST(Screenshot, BadInputIsRefusedWithStatus2) {
    const Finished done = run_program(program_path("spinlab"), {"sphere", "--set", "radius=-1"});
    EXPECT_EQ(done.status, 2);
    EXPECT_THAT(done.err, HasSubstr("radius must be from"));
}

}  // namespace
}  // namespace spinlab::test
