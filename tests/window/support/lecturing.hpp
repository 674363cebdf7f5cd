#pragma once

#include <gtest/gtest.h>

#include <QLabel>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTextDocumentFragment>

#include "tests/support/files.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {

inline constexpr std::string_view typed_lesson = R"(format = 2
scene = "Sphere"
[settings]
MU = "0,2"  # Felt.

# The first question.
[[steps]]
question = "Does it <img src='x.png'> curve?"
answer = "Only while it slips."
[[steps]]
question = "And on ice?"
answer = "For much longer."
compare = true
settings = { mu = 0.05 }
)";

/// A user with a lesson file at hand.
class Lecturing : public testing::Test {
protected:
    Lecturing() { write_file(path, typed_lesson); }

    void open(const std::string& file) {
        user.answer_with_file(file);
        user.press(Qt::Key_O, Qt::ControlModifier);
    }
    std::string text() {
        return QTextDocumentFragment::fromHtml(user.find<QLabel>("lesson_text").text()).toPlainText().toStdString();
    }
    void click_on(int times) {
        for (int i = 0; i < times; ++i) user.press(Qt::Key_PageDown);
    }
    void go_to_next_question() { click_on(3); }
    void add_step(const QString& question) {
        user.answer([this, question](QWidget& dialog) {
            QTest::keyClicks(&user.find<QPlainTextEdit>("question", &dialog), question);
            QTest::keyClick(&user.find<QLineEdit>("title", &dialog), Qt::Key_Return);
        });
        user.press(Qt::Key_N, Qt::ControlModifier);
    }
    /// A step is removed once that has been confirmed.
    void press_in_list_of_steps(const QString& button) {
        user.answer([this, button](QWidget& dialog) {
            QTimer::singleShot(0, &dialog, [this, button, &dialog] {
                user.find<QPushButton>(button, &dialog).click();
                dialog.close();
            });
        });
        if (button == "remove") answer_with_button(QMessageBox::Yes);
        user.choose("list_steps");
    }

    void answer_with_button(QMessageBox::StandardButton button) {
        user.answer([button](QWidget& box) { User::click(*dynamic_cast<QMessageBox&>(box).button(button)); });
    }

    TemporaryFolder folder;
    std::string path = folder / "Übung 1.spinlab";
    User user{"top"};
};

}  // namespace spinlab::test
