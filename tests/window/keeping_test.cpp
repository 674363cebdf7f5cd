// Work on a recording or a drawing is never dropped unasked, and never turns up in another lesson.

#include <gmock/gmock.h>

#include <QDir>
#include <QStandardPaths>

#include "app/window/lab/laying.hpp"
#include "tests/support/paths.hpp"
#include "tests/window/support/lecturing.hpp"

namespace spinlab::test {
namespace {
using namespace window;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class UnsavedWork : public Lecturing {
protected:
    UnsavedWork() {
        std::filesystem::remove_all(rescue_folder());
        write_file(lab, read_file(source_path("resources/samples/simulated-ramp.spinlab")));
        write_file(second, read_file(ramp));
    }

    static std::string rescue_folder() {
        return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation).toStdString() + "/unsaved";
    }
    static qsizetype rescue_copies() {
        return QDir(QString::fromStdString(rescue_folder())).entryList({"*.spinlab"}).size();
    }
    static bool comes_to_have_rescue_copies(qsizetype count) {
        return QTest::qWaitFor([&] { return rescue_copies() == count; }, 20'000);
    }
    static void cross_out(User& student, std::size_t row) {
        Recording recording = student.session().document.measured()->recording;
        recording.set_left_out(row, true);
        change_recording(student.session(), recording);
    }
    static std::vector<std::size_t> crossed_out_in(const std::string& file) {
        return read_lesson(file).recording.value_or(Recording()).left_out;
    }
    Document& document() { return user.session().document; }
    void go_to(const QString& scene) { User::click(user.find<QToolButton>("scene_" + scene)); }
    void work_on_a_dropped_recording() {
        go_to("incline");
        user.drop(ramp);
        cross_out(user, 20);
    }
    void draw_and_leave_for_the_incline() {
        go_to("atwood");
        user.choose("workbench");
        user.choose("select_all");
        user.choose("duplicate");
        user.choose("workbench");
        ASSERT_TRUE(user.window.lecture().modified());
        go_to("incline");
    }
    bool has_star() { return user.window.windowTitle().startsWith('*'); }

    std::string ramp = source_path("resources/samples/simulated-ramp.csv");
    std::string second = folder / "second.csv";
    std::string lab = folder / "lab.spinlab";
};

TEST_F(UnsavedWork, OnALessonsRecordingIsStarredRescuedAndAskedAbout) {
    open(lab);
    EXPECT_FALSE(has_star());
    cross_out(user, 20);
    EXPECT_TRUE(has_star());
    EXPECT_TRUE(comes_to_have_rescue_copies(1));
    answer_with_button(QMessageBox::Cancel);
    EXPECT_FALSE(user.window.close());
    go_to("top");
    answer_with_button(QMessageBox::Save);
    EXPECT_TRUE(user.window.close());
    EXPECT_THAT(crossed_out_in(lab), ElementsAre(20));
    EXPECT_FALSE(has_star());
    EXPECT_EQ(rescue_copies(), 0);
}

TEST_F(UnsavedWork, OnARecordingWithNoLessonSurvivesACrash) {
    {
        User doomed("incline");
        doomed.drop(ramp);
        cross_out(doomed, 21);
        ASSERT_TRUE(comes_to_have_rescue_copies(1));
    }
    user.answer_with_reply("restore");
    user.window.files().offer_rescue();
    EXPECT_THAT(user.message.toStdString(), HasSubstr("simulated-ramp.csv"));
    EXPECT_TRUE(has_star());
    user.answer_with_file(folder / "rescued");
    user.choose("save");
    EXPECT_THAT(crossed_out_in(folder / "rescued.spinlab"), ElementsAre(21));
    EXPECT_EQ(rescue_copies(), 0);
}

TEST_F(UnsavedWork, OnAFitThatNoStepCanHoldIsSavedByItself) {
    write_file(lab, "format = 2\nscene = 'incline'\n[[steps]]\nquestion = 'Why?'\nscene = 'atwood'\n");
    open(lab);
    work_on_a_dropped_recording();
    document().drag({{"beta", 2.25}});
    user.answer_with_reply("save");
    user.answer_with_file(folder / "fitted");
    user.choose("save");
    EXPECT_EQ(read_lesson(folder / "fitted.spinlab").settings["beta"], 2.25);
    EXPECT_THAT(crossed_out_in(folder / "fitted.spinlab"), ElementsAre(20));
}

TEST_F(UnsavedWork, OnAnotherSceneThanTheLessonsIsSavedByItself) {
    open(path);
    work_on_a_dropped_recording();
    go_to("top");
    EXPECT_TRUE(has_star());
    user.answer_with_reply("cancel");
    EXPECT_FALSE(user.window.close());
    user.answer_with_reply("save");
    user.answer_with_file(folder / "apart");
    EXPECT_TRUE(user.window.close());
    EXPECT_THAT(crossed_out_in(folder / "apart.spinlab"), ElementsAre(20));
    EXPECT_EQ(read_file(path), typed_lesson);
}

TEST_F(UnsavedWork, OnAStepOfAnotherSceneIsNotPassedOverBySaving) {
    write_file(path, "format = 2\nscene = 'top'\n[[steps]]\nquestion = 'Who?'\nscene = 'incline'\n");
    open(path);
    work_on_a_dropped_recording();
    User::type(user.find<NumberField>("angle"), "17");
    user.answer_with_reply("leave_step");
    user.answer_with_reply("save");
    user.answer_with_file(folder / "apart");
    user.choose("save");
    EXPECT_THAT(crossed_out_in(folder / "apart.spinlab"), ElementsAre(20));
    EXPECT_FALSE(has_star());
}

TEST_F(UnsavedWork, IsNotOverwrittenByAChangeOfTheFilesData) {
    open(lab);
    cross_out(user, 20);
    write_file(lab,
               QString::fromStdString(read_file(lab)).replace("time_zero = 0.35", "time_zero = 0.3").toStdString());
    user.answer_with_reply("cancel");
    user.choose("save");
    EXPECT_THAT(user.message.toStdString(), StartsWith("Another program"));
    EXPECT_THAT(document().measured()->recording.left_out, ElementsAre(20));
}

TEST_F(UnsavedWork, IsReplacedByASecondRecordingOnlyOnRequest) {
    work_on_a_dropped_recording();
    user.answer_with_reply("cancel");
    user.drop(second);
    EXPECT_THAT(user.message.toStdString(), testing::AllOf(HasSubstr("simulated-ramp.csv"), HasSubstr("second.csv")));
    EXPECT_THAT(document().measured()->recording.left_out, ElementsAre(20));
    user.answer_with_reply("save");
    user.answer_with_file(folder / "first");
    user.drop(second);
    EXPECT_EQ(document().measured()->recording.name, "second.csv");
    EXPECT_THAT(crossed_out_in(folder / "first.spinlab"), ElementsAre(20));
}

TEST_F(UnsavedWork, IsRemovedOnlyOnRequest) {
    work_on_a_dropped_recording();
    for (const bool goes : {false, true}) {
        user.answer_with_reply(goes ? "discard" : "cancel");
        user.find<QPushButton>("remove_recording").click();
        EXPECT_EQ(document().measured() == nullptr, goes);
        EXPECT_EQ(has_star(), !goes);
    }
}

TEST_F(UnsavedWork, OldPointsAreInNoStepOfTheNextLesson) {
    write_file(path, "format = 2\nscene = 'top'\n[[steps]]\nquestion = 'Who?'\nscene = 'incline'\n");
    work_on_a_dropped_recording();
    user.answer_with_reply("discard");
    user.drop(path);
    EXPECT_EQ(document().topic().name, "incline");
    EXPECT_FALSE(document().measured());

    user.drop(lab);
    ASSERT_TRUE(document().measured());
    user.drop(path);
    EXPECT_FALSE(document().measured());
    EXPECT_EQ(rescue_copies(), 0);
}

TEST_F(UnsavedWork, AScratchDrawingIsSavedApartFromStepsThatBeginElsewhere) {
    draw_and_leave_for_the_incline();
    User::type(user.find<NumberField>("angle"), "17");
    answer_with_button(QMessageBox::Save);
    user.answer_with_file(folder / "drawing");
    add_step("Who wins?");
    user.answer_with_file(folder / "race");
    user.choose("save");
    const Lesson race = read_lesson(folder / "race.spinlab");
    EXPECT_EQ(race.settings.topic().name, "incline");
    EXPECT_EQ(race.steps.at(0).settings["angle"], 17);
    EXPECT_THAT(read_file(folder / "drawing.spinlab"), HasSubstr("[parts]"));
}

TEST_F(UnsavedWork, ANewLessonStartsFromWhatIsOnShowAndLeavesTheOldFileAlone) {
    open(path);
    user.answer([this](QWidget& dialog) {
        QTest::keyClicks(&user.find<QPlainTextEdit>("question", &dialog), "Afresh?");
        QTest::keyClick(&user.find<QLineEdit>("title", &dialog), Qt::Key_Return);
    });
    user.choose("new_lesson");
    user.answer_with_file(folder / "new");
    user.choose("save");
    const Lesson made = read_lesson(folder / "new.spinlab");
    ASSERT_EQ(made.steps.size(), 1);
    EXPECT_EQ(made.steps[0].settings["mu"], 0.2);
    EXPECT_EQ(read_file(path), typed_lesson);
}

}  // namespace
}  // namespace spinlab::test
