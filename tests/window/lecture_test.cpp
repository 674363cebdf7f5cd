#include <gmock/gmock.h>

#include "app/window/controls/fields.hpp"
#include "app/window/controls/slider.hpp"
#include "tests/window/support/lecturing.hpp"

namespace spinlab::test {
namespace {
using namespace window;
using testing::HasSubstr;

TEST_F(Lecturing, GoesFromOpeningALessonToReopeningItWithTheUsersChanges) {
    open(path);
    EXPECT_EQ(text(), "Does it <img src='x.png'> curve?");
    EXPECT_EQ(user.find<QLabel>("roll_time").text(), "?");
    const auto blue_in_picture = [&] {
        return pixels_of(Colour::blue, user.find<StageView>().image(0, {860, 520}).copy(0, 60, 860, 400));
    };
    const int without_track = blue_in_picture();

    click_on(2);
    EXPECT_THAT(text(), HasSubstr("Only while it slips."));
    EXPECT_GT(blue_in_picture(), without_track + 500);
    user.press(Qt::Key_PageDown);
    EXPECT_EQ(text(), "And on ice?");
    EXPECT_EQ(user.setting("mu"), 0.05);
    EXPECT_EQ(user.session().document.ghost_settings().at(0)["mu"], 0.2);
    for (int i = 0; i < 2; ++i) User::click(user.find<QPushButton>("lesson_forward"));
    user.press(Qt::Key_G);
    EXPECT_EQ(user.session().document.ghost_settings().size(), 2);

    User::click(user.find<QToolButton>("map"));
    user.find<Drawer>().settle();
    QApplication::processEvents();
    QWidget* map = user.find<QStackedWidget>("panels").currentWidget()->findChild<QWidget*>("map");
    ASSERT_TRUE(map);
    const Settings before = user.session().document.settings();
    User::drag(*map, map->rect().center(), map->rect().center() + QPoint(-60, 25));
    EXPECT_NE(user.setting("spin"), before["spin"]);
    EXPECT_NE(user.setting("v0x"), before["v0x"]);
    User::drag(user.find<StageView>(), {300, 200}, {360, 180});
    user.press(Qt::Key_B);
    const Settings changed = user.session().document.settings();
    const std::optional<Camera> camera = user.window.canvas().own_camera();
    user.answer_with_reply("change_step");
    user.press(Qt::Key_S, Qt::ControlModifier);

    User other("seesaw");
    other.answer_with_file(path);
    other.choose("open");
    EXPECT_EQ(other.setting("mu"), 0.2);
    for (int i = 0; i < 5; ++i) other.press(Qt::Key_PageDown);
    EXPECT_TRUE(other.session().document.settings() == changed);
    EXPECT_TRUE(camera && other.window.canvas().own_camera() == camera);
    EXPECT_TRUE(other.session().view.options().free_body);
    EXPECT_EQ(other.session().view.panel(), Panel::map);
}

TEST_F(Lecturing, AStepGoesAskPlayExplain) {
    write_file(path,
               "format = 1\nscene = 'incline'\n[[steps]]\nquestion = 'Who?'\nanswer = 'The block.'\npanel = 'plots'");
    open(path);
    std::ignore = user.run();
    const QLabel& result = user.find<QLabel>("ring_time");
    click_on(1);
    ASSERT_TRUE(QTest::qWaitFor([&] { return user.session().clock.time() > 0; }, 20'000));
    EXPECT_EQ(result.text(), "?");
    ASSERT_TRUE(QTest::qWaitFor([&] { return !user.window.playback().playing(); }, 60'000));
    EXPECT_EQ(user.session().clock.time(), user.run().end());
    EXPECT_THAT(result.text().toStdString(), HasSubstr("1.7"));
    EXPECT_EQ(text(), "Who?");
    EXPECT_EQ(user.session().view.panel(), Panel::none);
    click_on(1);
    EXPECT_THAT(text(), HasSubstr("The block."));
    EXPECT_EQ(user.session().view.panel(), Panel::plots);

    User::type(user.find<NumberField>("mu"), "0");
    EXPECT_THAT(text(), testing::Not(HasSubstr("The block.")));
    user.press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_THAT(text(), HasSubstr("The block."));
}

TEST_F(Lecturing, ACaptionAndAMarkGoWhenTheSettingsMakeThemFalse) {
    User::click(user.find<QToolButton>("scene_incline"));
    EXPECT_THAT(text(), HasSubstr("block wins"));
    EXPECT_EQ(user.find<Slider>("mu").marks().size(), 4);
    User::type(user.find<NumberField>("mu"), "0.1");
    User::type(user.find<NumberField>("mu_s"), "0.2");
    EXPECT_EQ(text(), user.session().document.topic().summary);
    EXPECT_EQ(user.find<Slider>("mu").marks().size(), 0);
    EXPECT_EQ(user.find<Slider>("mu_s").marks().size(), 4);
}

TEST_F(Lecturing, AfterEnterALetterIsACommandAndADigitANewNumber) {
    auto& field = user.find<NumberField>("tilt");
    User::type(field, "20");
    user.press(Qt::Key_B);
    EXPECT_TRUE(user.session().view.options().free_body);
    EXPECT_EQ(field.text(), "20");
    for (const Qt::Key key : {Qt::Key_3, Qt::Key_Return}) user.press(key);
    EXPECT_EQ(user.setting("tilt"), 3);
}

TEST_F(Lecturing, PageUpGoesBackEvenFromASliderOrAField) {
    open(path);
    user.find<Slider>("mu").setFocus();
    click_on(5);
    EXPECT_EQ(user.setting("mu"), 0.05);
    user.find<NumberField>("mu").setFocus();
    user.press(Qt::Key_PageUp);
    EXPECT_EQ(text(), "And on ice?");
    user.press(Qt::Key_PageUp);
    EXPECT_THAT(text(), HasSubstr("Only while it slips."));
}

TEST_F(Lecturing, ADroppedLessonOpensAndIsThenRecent) {
    user.drop(path);
    EXPECT_EQ(user.session().document.topic().name, "sphere");
    user.choose("close_lesson");
    EXPECT_FALSE(user.session().view.options().concealed);
    emit qobject_cast<QMenu*>(user.find<QMenu>("recent").parent())->aboutToShow();
    user.choose("recent_lesson");
    EXPECT_EQ(user.window.lecture().steps().size(), 2);
}

TEST_F(Lecturing, ABadLessonIsNamedWithItsLineAndTheOpenOneStays) {
    open(path);
    write_file(folder / "bad.spinlab", "format = 1\nscene = \"top\"\n[settings]\nmew = 1\n");
    user.dismiss_message();
    user.drop(folder / "bad.spinlab");
    EXPECT_THAT(user.message.toStdString(), testing::AllOf(HasSubstr("bad.spinlab"), HasSubstr("4"), HasSubstr("mew")));
    EXPECT_THAT(text(), HasSubstr("curve?"));
}

TEST_F(Lecturing, OnlyUnsavedStepsMakeClosingAsk) {
    User::type(user.find<NumberField>("tilt"), "20");
    add_step("Will it flip?");
    answer_with_button(QMessageBox::Cancel);
    EXPECT_FALSE(user.window.close());
    // The steps are saved with their own scene, whichever is on show.
    User::click(user.find<QToolButton>("scene_atwood"));
    answer_with_button(QMessageBox::Save);
    user.answer_with_file(folder / "mine");
    EXPECT_TRUE(user.window.close());
    const Lesson saved = read_lesson(folder / "mine.spinlab");
    EXPECT_EQ(saved.steps.at(0).question, "Will it flip?");
    EXPECT_EQ(saved.steps.at(0).settings["tilt"], 20);

    user.window.show();
    User::type(user.find<NumberField>("tilt"), "30");
    EXPECT_TRUE(user.window.close());
}

TEST_F(Lecturing, StepsAreMovedAndRemoved) {
    add_step("one");
    add_step("two");
    press_in_list_of_steps("earlier");
    EXPECT_EQ(user.window.lecture().steps().front().question, "two");
    press_in_list_of_steps("remove");
    EXPECT_EQ(text(), "one");
}

TEST_F(Lecturing, SavingAnotherSceneLeavesTheOpenLessonsFileAlone) {
    open(path);
    User::click(user.find<QToolButton>("scene_atwood"));
    user.answer_with_file(folder / "pulley");
    user.choose("save");
    EXPECT_EQ(read_file(path), typed_lesson);
    EXPECT_EQ(read_lesson(folder / "pulley.spinlab").settings.scene().name, "atwood");
}

TEST_F(Lecturing, EveryScenesLessonStartsWithAQuestion) {
    for (const Topic* topic : builtin_topics()) {
        const Topic& scene = *topic;
        user.session().document.choose_topic(scene);
        user.choose("scene_lesson");
        ASSERT_TRUE(user.window.lecture().step()) << scene.name;
        EXPECT_TRUE(user.session().view.options().concealed);
    }
}

TEST(Undo, TakesBackAWholeDragAndResetIsUndoneToo) {
    User user("sphere");
    const Settings first = user.session().document.settings();
    auto& slider = user.find<Slider>("mu");
    User::drag(slider, slider.place_of(0.2), slider.place_of(0.4));
    const Settings dragged = user.session().document.settings();
    user.press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_TRUE(user.run().settings() == first);
    user.press(Qt::Key_Y, Qt::ControlModifier);
    EXPECT_TRUE(user.run().settings() == dragged);
    user.press(Qt::Key_R, Qt::ControlModifier);
    EXPECT_TRUE(user.run().settings() == first);
    user.press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_TRUE(user.run().settings() == dragged);
}

}  // namespace
}  // namespace spinlab::test
