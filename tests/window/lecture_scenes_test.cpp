// A lecture that goes from scene to scene, and the homework that is made from it.

#include <gmock/gmock.h>

#include <QCheckBox>
#include <QListWidget>

#include "app/window/controls/fields.hpp"
#include "app/window/lesson/homework.hpp"
#include "tests/support/paths.hpp"
#include "tests/window/support/lecturing.hpp"

namespace spinlab::test {
namespace {
using namespace window;
using testing::ElementsAre;
using testing::HasSubstr;

class LectureAcrossScenes : public Lecturing {
protected:
    LectureAcrossScenes() {
        write_file(path, typed);
        open(path);
    }
    std::string scene() { return user.session().document.topic().title; }
    void answer_with_box_ticked(const QString& name) {
        user.answer([this, name](QWidget& dialog) {
            user.find<QCheckBox>(name, &dialog).setChecked(true);
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
    }

    std::string typed = read_file(source_path("tests/data/lessons/across_scenes.spinlab"));
};

TEST_F(LectureAcrossScenes, AClickerGoesThereAndBackAndChangesNothing) {
    for (const Step& step : user.window.lecture().steps()) {
        EXPECT_TRUE(user.run().settings() == step.settings);
        EXPECT_EQ(text(), step.question);
        EXPECT_TRUE(user.session().document.ghost_settings().empty());
        click_on(2);
        EXPECT_THAT(text(), HasSubstr(step.answer));
        user.choose("save");
        EXPECT_EQ(read_file(path), typed);
        click_on(1);
    }
    std::vector<std::string> scenes;
    for (int i = 0; i < 3; ++i) {
        for (int click = 0; click < 2; ++click) user.press(Qt::Key_PageUp);
        scenes.push_back(scene());
    }
    EXPECT_THAT(scenes, ElementsAre("Yo-yo", "Atwood", "Incline"));
}

TEST_F(LectureAcrossScenes, AStepOfAnotherSceneExtendsTheLessonWhichReopensAtItsFirstQuestion) {
    User::click(user.find<QToolButton>("scene_top"));
    User::type(user.find<NumberField>("tilt"), "20");
    add_step("Will it flip?");
    EXPECT_EQ(text(), "Will it flip?");
    user.choose("save");
    EXPECT_THAT(read_file(path), HasSubstr("hub = 0.01 # Thin."));
    open(path);
    EXPECT_EQ(user.window.lecture().steps().size(), 5);
    EXPECT_EQ(text(), "Who wins?");
    go_to_next_question();
    EXPECT_EQ(user.setting("tilt"), 20);
}

TEST_F(LectureAcrossScenes, AStepKeepsItsChosenBodyAndTheNextStepDoesNot) {
    user.session().view.inspect(&Inspection::body, "ring");
    add_step("What acts on the ring?");
    user.choose("save");
    open(path);
    std::vector<std::string> bodies;
    for (std::size_t step = 0; step < 5; ++step) {
        user.window.lecture().show_step(step, false);
        bodies.push_back(user.session().view.inspection().body);
    }
    EXPECT_THAT(bodies, ElementsAre("", "ring", "", "", ""));
}

TEST_F(LectureAcrossScenes, AReloadStaysAtAStepsOwnMechanism) {
    click_on(6);
    write_file(path, QString::fromStdString(typed).replace("hub = 0.01", "hub = 0.02").toStdString());
    user.choose("save");
    EXPECT_EQ(text(), "And this?");
    EXPECT_EQ(user.setting("hub"), 0.02);
    EXPECT_EQ(user.window.findChildren<QToolButton*>("scene_mechanism").size(), 1);
}

TEST_F(LectureAcrossScenes, TheListGoesToAStepAndMovesIt) {
    user.answer([&](QWidget& dialog) {
        auto& list = user.find<QListWidget>("steps", &dialog);
        for (int i = 0; i < 2; ++i) QTest::keyClick(&list, Qt::Key_Down);
        EXPECT_EQ(scene(), "Yo-yo");
        for (int i = 0; i < 2; ++i) User::click(user.find<QPushButton>("earlier", &dialog));
        EXPECT_EQ(list.item(0)->text().toStdString(), "1.  Yo-yo: And this?");
        EXPECT_FALSE(user.find<QPushButton>("earlier", &dialog).isEnabled());
        User::click(user.find<QPushButton>("close", &dialog));
    });
    user.choose("list_steps");
    EXPECT_EQ(text(), "And this?");
    press_in_list_of_steps("remove");
    EXPECT_EQ(scene(), "Incline");
    user.choose("save");
    EXPECT_EQ(read_lesson(path).steps.size(), 3);
    EXPECT_THAT(read_file(path), testing::AllOf(HasSubstr("# The pulley."), testing::Not(HasSubstr("yo-yo"))));
}

TEST_F(LectureAcrossScenes, ACopyForStudentsLeavesTheLessonOpen) {
    user.answer_with_file(folder / "homework");
    user.choose("student_copy");
    const Lesson copy = read_lesson(folder / "homework.spinlab");
    EXPECT_EQ(copy.steps.at(1).question, "How fast?");
    EXPECT_EQ(copy.steps.at(1).answer, "");
    EXPECT_EQ(user.window.lecture().path().toStdString(), path);
    EXPECT_EQ(read_file(path), typed);
}

TEST_F(LectureAcrossScenes, AWorksheetHasEachFigureAndLeavesTheLectureWhereItWas) {
    click_on(5);
    User::type(user.find<NumberField>("m2"), "1");
    user.answer_with_enter();
    user.answer_with_file(folder / "sheet");
    user.choose("worksheet");
    const QByteArray pdf = QByteArray::fromStdString(read_file(folder / "sheet.pdf"));
    EXPECT_EQ(pdf.count("/Subtype /Image"), 0);
    EXPECT_TRUE(pdf.contains("DejaVuSerif"));
    EXPECT_EQ(pdf.count("/Type /Page\n"), 3);
    EXPECT_EQ(user.window.lecture().index(), 1);
    EXPECT_EQ(user.window.lecture().progression().phase(), presenter::Phase::explain);
    EXPECT_EQ(user.setting("m2"), 1);
}

TEST_F(LectureAcrossScenes, ATablesSettingsAreSavedBesideIt) {
    click_on(6);
    User::type(user.find<NumberField>("hub"), "0.015");
    answer_with_box_ticked("with_settings");
    user.answer_with_file(folder / "fall");
    user.ask_to_export("trajectory");
    EXPECT_THAT(read_file(folder / "fall.csv"), HasSubstr("wheel_y"));
    EXPECT_EQ(read_lesson(folder / "fall.csv.spinlab").settings["hub"], 0.015);
}

}  // namespace
}  // namespace spinlab::test
