// Editing with real events and no typed coordinates. The empty bench shows x from −2 to 2 m.

#include <gmock/gmock.h>

#include <QListWidget>

#include "tests/window/support/bench_user.hpp"

namespace spinlab::test {
namespace {
using namespace window;
using testing::HasSubstr;

void draw_ball_on_slope(BenchUser& user) {
    user.take("track");
    user.drag_from({-1.5, 1}, {1.5, 0});
    user.take("ball");
    user.click_at({-1.2, 0.95});
}

TEST(Workbench, APendulumWithKeysAlone) {
    BenchUser user;
    const auto keys = [&](std::initializer_list<Qt::Key> all) {
        for (const Qt::Key key : all) user.press(key);
    };
    user.choose("place_rod");
    keys({Qt::Key_Return});
    user.choose("place_pin");
    keys({Qt::Key_J, Qt::Key_Return, Qt::Key_Escape});
    EXPECT_NEAR(std::abs(number_at(user.run(), "rod_alpha", 0)), 1.5 * 9.81 / 1, 1e-9);

    auto& list = user.find<QListWidget>("parts");
    EXPECT_EQ(list.item(1)->data(Qt::AccessibleTextRole), "pin, Hinge");
    list.setFocus();
    keys({Qt::Key_Home, Qt::Key_D});
    const double height = user.draft().body("rod2")->start.y();
    user.view().setFocus();
    keys({Qt::Key_Up, Qt::Key_Up});
    EXPECT_NEAR(user.draft().body("rod2")->start.y(), height + 0.1, 1e-12);
    keys({Qt::Key_Delete});
    EXPECT_EQ(list.count(), 2);
}

TEST(Workbench, TheTrackFollowsADragBeforeItIsLetGoAndOneUndoTakesItBack) {
    BenchUser user;
    draw_ball_on_slope(user);
    const workbench::Design before = user.draft().design();
    const auto regime = [&] {
        user.window.bench().wait(-1);
        return user.window.bench().found().shown->stage.tracks.at(0).at(1).regime;
    };
    EXPECT_EQ(regime(), Regime::rolling);
    user.click_at({0.9, 0.2});
    user.drag_from({1.5, 0}, {-0.9, -0.5}, [&] {
        EXPECT_EQ(regime(), Regime::slipping);
        EXPECT_EQ(user.draft().design(), before);
        EXPECT_GT(pixels_of(Colour::red, user.view().grab().toImage()), 100);
    });
    EXPECT_NE(user.draft().design(), before);
    user.press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(user.draft().design(), before);
}

TEST(Workbench, AFaultIsMarkedWithNoDialogAndSurvivesSaving) {
    BenchUser user;
    draw_ball_on_slope(user);
    user.enter("mass", "0");
    user.window.bench().wait(-1);
    EXPECT_THAT(user.view().accessibleDescription().toStdString(), HasSubstr("ball: nothing determines"));
    EXPECT_THAT(user.saved_and_reopened()->early_stop(), HasSubstr("ball: nothing determines"));

    User other("sphere");
    other.window.files().open(QString::fromStdString(user.path()));
    ASSERT_TRUE(other.window.bench().is_open());
    EXPECT_EQ(other.window.bench().draft().design().mechanism.parts, user.draft().design().mechanism.parts);
}

TEST(Workbench, ARefusedValueIsExplainedBesideItsFieldAndOneClickMakesASlider) {
    BenchUser user;
    draw_ball_on_slope(user);
    user.enter("radius", "-1");
    EXPECT_THAT(user.find<QLabel>("problem", user.window.inspector().widget()).text().toStdString(),
                HasSubstr("radius must be"));
    user.press(Qt::Key_Escape);
    User::click(user.find<QToolButton>("slide_beta", user.window.inspector().widget()));
    User::type(user.find<QLineEdit>("beta", &user.window.settings_panel()), "1");
    EXPECT_NEAR(number_at(user.run(), "ball_a", 0), 9.81 / std::sqrt(10) / 2, 1e-9);
}

TEST(Workbench, ASceneOpensWithItsPresentSettings) {
    User user("atwood", "m1=5 pulley_mass=4");
    user.press(Qt::Key_W);
    ASSERT_TRUE(user.window.bench().is_open());
    EXPECT_NEAR(number_at(user.run(), "left_ay", 0), -9.81 * 3 / 9, 1e-10);
    user.session().document.choose_topic(catalogue().front());
    EXPECT_FALSE(user.window.bench().is_open());
    EXPECT_FALSE(user.find<QAction>("workbench").isEnabled());
}

TEST(Workbench, InALectureADrawingBecomesAStepAndTheLectureGoesOn) {
    User user("incline");
    user.press(Qt::Key_L, Qt::ControlModifier);
    const std::vector<Step> steps = user.window.lecture().steps();
    user.press(Qt::Key_W);
    user.window.bench().select({"wheel"});
    user.press(Qt::Key_Right);
    const workbench::Design drawn = user.window.bench().draft().design();
    user.press(Qt::Key_PageDown);
    EXPECT_EQ(user.session().document.settings(), steps.at(1).settings);
    const Lesson saved = parse_lesson(lesson_text(user.window.lecture().as_lesson()), "file");
    ASSERT_EQ(saved.steps.size(), steps.size() + 1);
    EXPECT_EQ(workbench::design_of(saved.steps[1].settings).mechanism.parts, drawn.mechanism.parts);
}

}  // namespace
}  // namespace spinlab::test
