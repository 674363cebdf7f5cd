// Saving, reloading and rescuing a lesson lose nothing that the user typed.

#include <gmock/gmock.h>

#include <QStandardPaths>

#include "tests/support/paths.hpp"
#include "tests/window/support/lecturing.hpp"

namespace spinlab::test {
namespace {
using namespace window;
using testing::HasSubstr;
using testing::StartsWith;

class LessonOnDisk : public Lecturing {
protected:
    LessonOnDisk() { std::filesystem::remove_all(data_folder()); }

    static std::string data_folder() {
        return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation).toStdString();
    }
    /// As most editors do.
    void save_by_renaming(std::string_view bytes) {
        write_file(folder / "draft", bytes);
        std::filesystem::rename(folder / "draft", path);
    }
    static std::string with_question(const char* question) {
        return QString(typed_lesson.data()).replace("And on ice?", question).toStdString();
    }
    std::string notice() { return user.find<QLabel>("lesson_notice").text().toStdString(); }
    bool comes_to_show(const std::string& question) {
        return QTest::qWaitFor([&] { return text() == question; }, 20'000);
    }
    bool comes_to_give_notice() {
        return QTest::qWaitFor([&] { return !notice().empty(); }, 20'000);
    }
    void save() { user.press(Qt::Key_S, Qt::ControlModifier); }
    /// The window ends with no chance to ask or to save.
    static void crash_after_adding_a_step(const std::string& file) {
        User doomed("top");
        if (!file.empty()) doomed.window.files().open(QString::fromStdString(file));
        Lecture& lecture = doomed.window.lecture();
        std::vector<Step> steps = lecture.steps();
        steps.push_back(lecture.present_as_step());
        steps.back().question = "Unsaved?";
        lecture.edit({}, steps, 0);
    }
};

TEST_F(LessonOnDisk, SavingAfterALectureGivesTheSameBytes) {
    std::vector<std::string> lessons{
        std::string(typed_lesson), read_file(source_path("tests/data/lessons/every_key.spinlab")),
        read_file(source_path("resources/samples/simulated-ramp.spinlab")),
        "format = 1\r\nscene = 'top' # Mine.\r\nview.time = 3000\r\nghosts = [{tilt = 3}, {tilt = 3}]"};
    for (const char* scene : {"sphere", "grain"})
        lessons.push_back(read_file(source_path("resources/lessons/" + std::string(scene) + ".spinlab")));
    for (const std::string& bytes : lessons) {
        user.window.lecture().close();
        write_file(path, bytes);
        open(path);
        std::ignore = user.window.screenshot();
        save();
        EXPECT_EQ(read_file(path), bytes);
        for (std::size_t i = 0; i < 2 * user.window.lecture().steps().size(); ++i) {
            user.press(Qt::Key_PageUp);
            std::ignore = user.window.screenshot();
        }
        for (std::size_t i = 0; i < 3 * user.window.lecture().steps().size(); ++i) user.press(Qt::Key_PageDown);
        std::ignore = user.window.screenshot();
        save();
        EXPECT_EQ(read_file(path), bytes);
    }
}

TEST_F(LessonOnDisk, OneThatMacOsSendsIsOpenedOnceNoDialogIsInTheWay) {
    write_file(folder / "sent.spinlab", "format = 1\nscene = \"spool\"\n");
    QDialog dialog;
    dialog.setModal(true);
    dialog.show();
    QFileOpenEvent sent(QString::fromStdString(folder / "sent.spinlab"));
    QCoreApplication::sendEvent(QCoreApplication::instance(), &sent);
    QTest::qWait(300);
    EXPECT_NE(user.session().document.topic().name, "spool");
    dialog.close();
    EXPECT_TRUE(QTest::qWaitFor([&] { return user.session().document.topic().name == "spool"; }, 20'000));
}

TEST_F(LessonOnDisk, ANewStepIsAllThatSavingAdds) {
    open(path);
    go_to_next_question();
    add_step("Again?");
    save();
    EXPECT_THAT(read_file(path), StartsWith(std::string(typed_lesson) + "\n[[steps]]\nquestion = \"Again?\"\n"));
    EXPECT_EQ(read_lesson(path).steps.at(2).settings["mu"], 0.05);

    user.answer_with_file(folder / "copy");
    user.choose("save_as");
    EXPECT_EQ(read_file(folder / "copy.spinlab"), read_file(path));
}

TEST_F(LessonOnDisk, ASliderChangesAStepOnlyIfTheUserSaysSo) {
    open(path);
    User::type(user.find<NumberField>("mu"), "0.4");
    user.answer_with_reply("leave_step");
    save();
    EXPECT_TRUE(user.has_answered());
    EXPECT_EQ(read_file(path), typed_lesson);
}

TEST_F(LessonOnDisk, ALessonWithoutStepsIsSavedAsItIsShown) {
    write_file(path, "format = 1\nscene = 'sphere'\n[settings]\nMu = 0.2 # Felt.\nv0x = '1,5 m/s'\n");
    open(path);
    user.press(Qt::Key_G);
    User::type(user.find<NumberField>("mu"), "0.4");
    user.session().clock.set_time(0.5);
    save();
    EXPECT_EQ(read_file(path),
              "format = 2\nscene = 'sphere'\n[settings]\nMu = 0.4 # Felt.\nv0x = '1,5 m/s'\n"
              "\n[view]\ntime = 0.5                   # s\n\n[[ghosts]]\nmu = 0.2\n");
}

TEST_F(LessonOnDisk, EachChangeInAnEditorIsShownAtTheSameStep) {
    open(path);
    go_to_next_question();
    for (const char* question : {"And on oil?", "And on wax?"}) {
        save_by_renaming(with_question(question));
        EXPECT_TRUE(comes_to_show(question));
    }
    write_file(path, with_question("In place?"));
    save();
    EXPECT_EQ(read_file(path), with_question("In place?"));
    EXPECT_EQ(text(), "In place?");
}

TEST_F(LessonOnDisk, AHalfTypedFileIsOnlyNoticed) {
    open(path);
    go_to_next_question();
    const std::string faulty = std::string(typed_lesson) + "panel = ";
    save_by_renaming(faulty);
    ASSERT_TRUE(comes_to_give_notice());
    EXPECT_THAT(notice(), HasSubstr("line 15: panel has no value"));
    EXPECT_EQ(text(), "And on ice?");
    user.answer_with_reply("cancel");
    save();
    EXPECT_EQ(read_file(path), faulty);

    save_by_renaming(with_question("Mended?"));
    EXPECT_TRUE(comes_to_show("Mended?"));
    EXPECT_EQ(notice(), "");
}

TEST_F(LessonOnDisk, AReloadKeepsTheUsersRecordingUnlessTheFilesDataHaveChanged) {
    open(path);
    user.drop(source_path("resources/samples/simulated-ramp.csv"));
    go_to_next_question();
    save_by_renaming(with_question("And on oil?"));
    ASSERT_TRUE(comes_to_show("And on oil?"));
    ASSERT_TRUE(user.session().document.measured());
    save();
    EXPECT_TRUE(read_lesson(path).recording);
    save_by_renaming(typed_lesson);
    ASSERT_TRUE(comes_to_show("And on ice?"));
    EXPECT_FALSE(user.session().document.measured());
}

TEST_F(LessonOnDisk, ALessonWhoseDataCannotBeShownIsNotHalfOpened) {
    open(path);
    write_file(folder / "back.spinlab",
               "format = 1\nscene = 'sphere'\n[data]\nmatches = [{column = 'x', data = 2}]\n"
               "columns = [{name = 't', values = '0 2 1 3'}, {name = 'x', values = '0 1 2 3'}]\n");
    user.dismiss_message();
    user.drop(folder / "back.spinlab");
    EXPECT_THAT(user.message.toStdString(), StartsWith("back.spinlab: "));
    EXPECT_EQ(user.window.lecture().path().toStdString(), path);
}

TEST_F(LessonOnDisk, WithChangesOnBothSidesTheUserChooses) {
    open(path);
    add_step("Mine?");
    const std::string theirs = with_question("Theirs?");
    save_by_renaming(theirs);
    ASSERT_TRUE(comes_to_give_notice());
    EXPECT_EQ(text(), "Mine?");
    user.answer_with_reply("cancel");
    save();
    EXPECT_EQ(read_file(path), theirs);
    user.answer_with_reply("overwrite");
    save();
    EXPECT_EQ(read_lesson(path).steps.at(1).question, "Mine?");

    add_step("Lost?");
    save_by_renaming(theirs);
    user.answer_with_reply("reload");
    save();
    EXPECT_THAT(text(), StartsWith("Theirs?"));

    add_step("Both?");
    save_by_renaming(typed_lesson);
    user.answer_with_reply("save_as");
    user.answer_with_file(folder / "both");
    save();
    EXPECT_EQ(read_file(path), typed_lesson);
    EXPECT_EQ(read_lesson(folder / "both.spinlab").steps.at(2).question, "Both?");
}

TEST_F(LessonOnDisk, AChangeWhileAStepIsBeingTypedIsNotOverwrittenUnasked) {
    open(path);
    user.answer([&](QWidget& dialog) {
        save_by_renaming(with_question("Theirs?"));
        QTest::qWait(1000);
        QTest::keyClick(&user.find<QLineEdit>("title", &dialog), Qt::Key_Return);
    });
    user.choose("edit_step");
    user.answer_with_reply("cancel");
    save();
    EXPECT_TRUE(user.has_answered());
    EXPECT_EQ(read_file(path), with_question("Theirs?"));
}

TEST_F(LessonOnDisk, UnsavedStepsAreOfferedUntilTheyAreSaved) {
    crash_after_adding_a_step(path);
    EXPECT_EQ(read_file(path), typed_lesson);
    user.answer_with_reply("later");
    user.window.files().offer_rescue();
    EXPECT_THAT(user.message.toStdString(), HasSubstr("Übung 1.spinlab"));
    user.answer_with_reply("restore");
    user.window.files().offer_rescue();
    EXPECT_TRUE(user.window.lecture().modified());
    // Any dialog that is not expected fails the test.
    User("top").window.files().offer_rescue();
    save();
    EXPECT_THAT(read_file(path), StartsWith(std::string(typed_lesson) + "\n[[steps]]\nquestion = \"Unsaved?\""));
    EXPECT_TRUE(std::filesystem::is_empty(data_folder() + "/unsaved"));
}

TEST_F(LessonOnDisk, RescuedStepsDoNotOverwriteALaterChangeUnasked) {
    crash_after_adding_a_step(path);
    save_by_renaming(with_question("Theirs?"));
    user.answer_with_reply("restore");
    user.window.files().offer_rescue();
    user.answer_with_reply("cancel");
    save();
    EXPECT_TRUE(user.has_answered());
    EXPECT_EQ(read_file(path), with_question("Theirs?"));
}

TEST_F(LessonOnDisk, StepsThatNeverHadAFileAreRescuedUnlessTheyAreDiscarded) {
    crash_after_adding_a_step({});
    crash_after_adding_a_step({});
    user.answer_with_reply("discard");
    user.answer_with_reply("restore");
    user.window.files().offer_rescue();
    EXPECT_EQ(text(), "Unsaved?");
    answer_with_button(QMessageBox::Discard);
    EXPECT_TRUE(user.window.close());
    EXPECT_TRUE(std::filesystem::is_empty(data_folder() + "/unsaved"));
}

}  // namespace
}  // namespace spinlab::test
