#pragma once

#include <gtest/gtest.h>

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
    /// Saves, and opens the file in another window. Gives that one's run.
    [[nodiscard]] std::unique_ptr<Run> saved_and_reopened() {
        answer_with_file(path());
        press(Qt::Key_S, Qt::ControlModifier);
        User other("sphere");
        other.window.files().open(QString::fromStdString(path()));
        return spinlab::run(other.session().document.settings());
    }
    [[nodiscard]] std::string path() const { return folder_ / "drawn.spinlab"; }

    int actions = 1;

private:
    [[nodiscard]] QPoint on_screen(const Vector2& place) {
        return view().mapTo(&window, view().place_of(place) + QPointF(2, -1)).toPoint();
    }

    TemporaryFolder folder_;
};

}  // namespace spinlab::test
