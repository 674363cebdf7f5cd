#pragma once

#include <QTest>
#include <deque>

#include "app/window/main_window.hpp"
#include "app/window/motion/motion_page.hpp"
#include "app/window/support/look.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {

/// Someone at an open window, with a mouse and a keyboard.
class User {
public:
    explicit User(std::string_view scene, std::string_view assignments = {});

    /// Throws if there is none.
    template <typename Widget>
    [[nodiscard]] Widget& find(const QString& name = {}, const QObject* within = nullptr) {
        auto* found = (within ? within : &window)->findChild<Widget*>(name);
        if (!found) throw std::runtime_error("the window has no " + name.toStdString());
        return *found;
    }
    [[nodiscard]] window::Session& session() { return window.session(); }
    [[nodiscard]] double setting(std::string_view name) { return session().document.settings()[name]; }
    /// The run on show, once it is that of the present settings.
    [[nodiscard]] const Run& run();

    /// In several moves. `meanwhile` is called before the button is let go.
    static void drag(QWidget& widget, QPointF from, QPointF to, const std::function<void()>& meanwhile = {});
    static void click(QWidget& widget);
    static void type(QWidget& field, const QString& text);
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    static void drop_on(QWidget& target, const std::string& path);
    void drop(const std::string& path) { drop_on(window, path); }
    /// An entry of a menu.
    void choose(const QString& action);

    /// Opens the export dialog with this choice.
    void ask_to_export(const QString& what);
    /// These queue what to do with each dialog that opens next.
    void answer(std::function<void(QWidget&)> act);
    void answer_with_enter();
    void answer_with_file(const std::string& path);
    /// Clicks the button of this name in a question, whose text it keeps in `message`.
    void answer_with_reply(const QString& name);
    /// Keeps its text in `message`.
    void dismiss_message();
    [[nodiscard]] bool has_answered() const { return answers_.empty(); }

    window::MainWindow window;
    QString message;

private:
    std::deque<std::function<void(QWidget&)>> answers_;
    QTimer watcher_;
};

/// How many pixels have nearly this colour's hue, and are vivid.
[[nodiscard]] int pixels_of(Colour colour, const QImage& image);

}  // namespace spinlab::test
