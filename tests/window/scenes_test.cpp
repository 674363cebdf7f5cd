#include <gmock/gmock.h>

#include <QToolButton>

#include "app/window/controls/fields.hpp"
#include "app/window/controls/slider.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {
namespace {
using namespace window;

TEST(SceneList, SwitchesScenesAndEachKeepsItsSettings) {
    User user("sphere");
    for (const Scene& scene : catalogue()) {
        user.session().document.choose_topic(scene);
        EXPECT_EQ(&user.run().scene(), &scene);
        Settings changed = user.session().document.settings();
        changed.duration = 1.25;
        user.session().document.change(changed);
    }
    for (const Scene& scene : catalogue()) {
        user.session().document.choose_topic(scene);
        EXPECT_EQ(user.run().settings().duration, 1.25) << scene.name;
    }
}

TEST(SceneList, HasSevenScenesAndAWayToTheGalleryALessonAndTheWorkbench) {
    User user("sphere");
    EXPECT_EQ(user.window.scenes().findChildren<QToolButton*>().size(), 7 + 3);
    User::click(user.find<QToolButton>("scene_lesson_button"));
    EXPECT_NE(user.window.lecture().step(), nullptr);
    user.choose("close_lesson");
    User::click(user.find<QToolButton>("new_mechanism_button"));
    EXPECT_TRUE(user.session().view.is_editing());
}

TEST(LongRuns, AreFoundInTheBackgroundAndTheNewestSettingsWin) {
    User user("gyroscope");
    user.session().document.change(settings_of("gyroscope", "spin=10000", 3600));
    EXPECT_FALSE(user.session().runner.is_current());
    user.session().document.change(settings_of("gyroscope", "spin=50"));
    EXPECT_EQ(user.run().settings()["spin"], 50);
    QTest::qWait(100);
    EXPECT_TRUE(user.session().runner.is_current());
}

TEST(Dragging, ASliderStopsAtTheEdgeOfThePossible) {
    User user("top", "ix=3 iy=2 iz=4");
    auto& slider = user.find<Slider>("iz");
    User::drag(slider, slider.place_of(4), slider.place_of(9));
    EXPECT_NEAR(user.setting("iz"), 5, 1e-9);
    User::type(user.find<NumberField>("ix"), "8");
    EXPECT_EQ(user.setting("ix"), 3);
    EXPECT_THAT(user.find<ProblemLabel>("problem").text().toStdString(), testing::HasSubstr("no body has"));
}

TEST(Dragging, AMassMovesAlongThePlankAndSnapsToBalance) {
    User user("seesaw", "m1=30 d1=1.6 m2=45 d2=0.5");
    StageView& stage = user.find<StageView>();
    const auto drag_right_mass_by = [&](double distance) {
        stage.draw_now();
        const Handle handle = user.run().picture(0, 0).handles.at(1);
        User::drag(stage, stage.place_of(handle.at), stage.place_of(handle.at + distance * handle.per_unit));
    };
    drag_right_mass_by(0.55);
    EXPECT_EQ(user.setting("d2"), 30 * 1.6 / 45);
    EXPECT_EQ(outcome_of(user.run(), "side"), Cell("balanced"));
    drag_right_mass_by(1.1);
    EXPECT_NEAR(user.setting("d2"), 2, 1e-9);
}

}  // namespace
}  // namespace spinlab::test
