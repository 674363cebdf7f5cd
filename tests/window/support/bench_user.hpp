#pragma once

#include <gtest/gtest.h>

#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>

#include "tests/support/files.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {

/// A user at an empty workbench, who counts her clicks, drags and entries. Her hand is two pixels off.
class BenchUser : public User {
public:
    BenchUser() : User("sphere") {
        press(Qt::Key_M, Qt::ControlModifier);
        QApplication::processEvents();
    }

    [[nodiscard]] window::BenchView& view() { return find<window::BenchView>(); }
    [[nodiscard]] const workbench::Draft& draft() { return window.bench().draft(); }

    void take(const QString& tool) {
        ++actions;
        click(find<QToolButton>("tool_" + tool));
    }
    void click_at(const Vector2& place, Qt::KeyboardModifiers modifiers = {}) {
        ++actions;
        QTest::mouseMove(window.windowHandle(), on_screen(place));
        QTest::mouseClick(window.windowHandle(), Qt::LeftButton, modifiers, on_screen(place));
    }
    void double_click_at(const Vector2& place) {
        ++actions;
        QTest::mouseDClick(window.windowHandle(), Qt::LeftButton, {}, on_screen(place));
    }
    void drag_from(const Vector2& from, const Vector2& to, const std::function<void()>& meanwhile = {}) {
        ++actions;
        drag(view(), view().place_of(from) + QPointF(2, -1), view().place_of(to) + QPointF(-1, 2), meanwhile);
    }
    /// Into a field of the inspector.
    void enter(const QString& key, const QString& text) {
        ++actions;
        type(find<QLineEdit>(key, window.inspector().widget()), text);
    }
    /// From a list of the inspector, which takes one action to open and one to choose.
    void pick(const QString& key, const QString& choice) {
        actions += 2;
        auto& list = find<QComboBox>(key, window.inspector().widget());
        click(list);
        QAbstractItemView& entries = *list.view();
        // A list that has only just opened ignores a click, unless the real pointer has moved.
        entries.setCurrentIndex(list.model()->index(list.findData(choice), 0));
        QTest::keyClick(&entries, Qt::Key_Return);
        QApplication::processEvents();
    }
    void tick(const QString& key) {
        ++actions;
        auto& box = find<QCheckBox>(key, window.inspector().widget());
        QTest::mouseClick(&box, Qt::LeftButton, {}, {6, box.height() / 2});
    }
    void show_more() {
        ++actions;
        click(find<QToolButton>("more_keys", window.inspector().widget()));
    }
    void take_cure() {
        ++actions;
        window.bench().wait(-1);
        auto& button = find<QPushButton>("cure");
        EXPECT_TRUE(button.isVisible());
        click(button);
    }

    /// Saves, and opens the file in another window. Gives that one's run.
    [[nodiscard]] std::unique_ptr<Run> saved_and_reopened() {
        answer_with_file(path());
        press(Qt::Key_S, Qt::ControlModifier);
        User other("sphere");
        other.window.files().open(QString::fromStdString(path()));
        return spinlab::run(other.session().document.settings());
    }
    [[nodiscard]] std::string path() const { return folder_ / "drawn.spinlab"; }

    int actions = 0;

private:
    [[nodiscard]] QPoint on_screen(const Vector2& place) {
        return view().mapTo(&window, view().place_of(place) + QPointF(2, -1)).toPoint();
    }

    TemporaryFolder folder_;
};

}  // namespace spinlab::test
