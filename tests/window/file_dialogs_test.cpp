#include "app/window/support/file_dialogs.hpp"

#include <gmock/gmock.h>

#include <QComboBox>
#include <QFileDialog>
#include <QSettings>

#include "tests/support/files.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {
namespace {

class SaveDialog : public testing::Test {
protected:
    SaveDialog() { QSettings().setValue("folder", QString::fromStdString(folder.path().string())); }

    /// Types the name, and only then picks a type from the list.
    void answer(const QString& name, int type) {
        user.answer([this, name, type](QWidget& dialog) {
            auto& field = user.find<QLineEdit>("fileNameEdit", &dialog);
            dialog.activateWindow();
            EXPECT_TRUE(QTest::qWaitFor([&] { return field.hasFocus(); }));
            field.selectAll();
            QTest::keyClicks(&field, name);
            for (int i = 0; i < type; ++i)
                QTest::keyClick(&user.find<QComboBox>("fileTypeCombo", &dialog), Qt::Key_Down);
            QTest::keyClick(&field, Qt::Key_Return);
        });
    }
    std::string chosen() {
        return window::ask_save_path(&user.window, "Export", "run", {"Videos (*.mp4)", "Animations (*.gif)"})
            .toStdString();
    }

    TemporaryFolder folder;
    User user{"top"};
};

TEST_F(SaveDialog, GivesTheSuffixOfTheChosenType) {
    const std::vector<std::tuple<QString, int, std::string>> cases{
        {"week1", 0, "week1.mp4"}, {"Lesson 3.1", 0, "Lesson 3.1.mp4"},
        {"mu0.3", 1, "mu0.3.gif"}, {"a.gif", 0, "a.gif"},
        {"a.mp4", 1, "a.gif"},     {"A.MP4", 0, "A.MP4"},
        {"end.", 0, "end.mp4"},    {"a.txt", 0, "a.txt.mp4"},
        {"", 1, "run.gif"}};
    for (const auto& [typed, type, name] : cases) {
        answer(typed, type);
        EXPECT_EQ(chosen(), folder / name);
    }
}

TEST_F(SaveDialog, AsksBeforeTheNameWithItsSuffixReplacesAFile) {
    write_file(folder / "keep.gif", "old");
    answer("keep", 1);
    user.answer_with_reply("rename");
    answer("other", 0);
    EXPECT_EQ(chosen(), folder / "other.gif");
    EXPECT_THAT(user.message.toStdString(), testing::HasSubstr("keep.gif"));

    answer("keep.gif", 0);
    user.answer_with_reply("replace");
    EXPECT_EQ(chosen(), folder / "keep.gif");
    EXPECT_TRUE(user.has_answered());
}

}  // namespace
}  // namespace spinlab::test
