#pragma once

#include "app/lessons/lesson.hpp"
#include "app/window/controls/export_dialog.hpp"
#include "app/window/picture/canvas.hpp"

namespace spinlab::window {

/// The places in the menus where a page may add commands of its own.
enum class MenuPlace : std::uint8_t { open, view, menu_bar };

/// What fills the middle of the window for one kind of topic.
class Page : public QWidget {
    Q_OBJECT
public:
    [[nodiscard]] virtual bool shows(const Topic& topic) const = 0;
    [[nodiscard]] virtual Canvas& canvas() = 0;
    /// A page may have a bar that runs along the bottom of the whole window.
    [[nodiscard]] virtual QWidget* bottom_bar() { return nullptr; }
    /// The path of the manual's page about the present topic.
    [[nodiscard]] virtual QString manual() const = 0;
    /// What it adds is offered only while the page is on show.
    virtual void add_commands(MenuPlace /*place*/, QWidget& /*menu*/) {}
    [[nodiscard]] virtual std::vector<ExportChoice> exports() = 0;
    /// Opens a dropped file that is no lesson, and tells the user if it cannot.
    virtual void open_file(const QString& path) = 0;
    /// Waits until the page has all that it is to show.
    virtual void settle() = 0;

    /// Takes up the page's own section of a lesson, once the lesson's settings are on show.
    virtual void load(const Lesson& lesson) = 0;
    /// Forgets the data that the user or an earlier lesson has opened, on all of the page's topics.
    virtual void drop_data() = 0;
    /// Puts the data that the user has opened into the lesson.
    virtual void store_data(Lesson& lesson) const = 0;
    /// Puts into the lesson what goes with the settings on show. It is not called for the settings of a step.
    virtual void store_run(Lesson& /*lesson*/) const {}
};

}  // namespace spinlab::window
