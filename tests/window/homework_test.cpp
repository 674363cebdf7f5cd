#include <gmock/gmock.h>

#include <QComboBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QToolButton>

#include "tests/support/files.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {
namespace {

void pick_from_list(QWidget& dialog, const char* list, const char* name) {
    auto* box = dialog.findChild<QComboBox*>(list);
    box->setCurrentIndex(box->findData(name));
}

TEST(Homework, IsSetByPickingNamesAndPrintedWithItsKey) {
    const TemporaryFolder folder;
    User user("atwood");
    user.answer([](QWidget& dialog) {
        auto* question = dialog.findChild<QPlainTextEdit*>("question");
        QTest::keyClicks(question, "How hard does it pull with ");
        pick_from_list(dialog, "value", "m1");
        dialog.findChild<QPushButton*>("insert")->click();
        dialog.findChild<QToolButton*>("homework")->click();
        pick_from_list(dialog, "asks", "tension1@");
        pick_from_list(dialog, "vary1", "m1");
        static_cast<QDialog&>(dialog).accept();
    });
    user.choose("add_step");
    const Step step = user.window.lecture().steps().at(0);
    EXPECT_EQ(step.question, "How hard does it pull with {m1}");
    EXPECT_EQ(step.task.asks, "tension1@start");
    EXPECT_THAT(step.task.vary, testing::ElementsAre(testing::Field(&Variation::name, "m1")));
    EXPECT_THAT(user.find<QLabel>("lesson_text").text().toStdString(), testing::HasSubstr(" kg"));

    user.answer([](QWidget& dialog) {
        dialog.findChild<QSpinBox*>("variants")->setValue(5);
        static_cast<QDialog&>(dialog).accept();
    });
    user.answer_with_file(folder / "sheets");
    user.choose("worksheet");
    EXPECT_EQ(QByteArray::fromStdString(read_file(folder / "sheets.pdf")).count("/Type /Page\n"), 6);
}

}  // namespace
}  // namespace spinlab::test
