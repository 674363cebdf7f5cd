#pragma once

#include <QBoxLayout>
#include <QSplitter>
#include <QStackedWidget>
#include <QToolButton>

#include "app/window/state/session.hpp"

namespace spinlab::window {

/// The picture, a row of tabs and tools, and whichever panel is open. The panel is under the picture, or beside it
/// while the settings are folded away.
class Drawer final : public QSplitter {
    Q_OBJECT
public:
    /// It adds itself to the `page`, and its row of tabs too while the panel is beside the picture.
    Drawer(Session& session, QWidget* picture, QBoxLayout& page);

    /// A button beside the tabs.
    void add_tool(QAction* action);
    /// Those that open and close the panels.
    [[nodiscard]] const QList<QAction*>& tabs() const { return tabs_; }
    /// Waits until the open panel has all that it is to show.
    void settle();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    /// The panel is made when it is first opened.
    void add_panel(spinlab::Panel panel, const QString& title, std::function<QWidget*()> make);
    void fit();
    void fit_strip();
    [[nodiscard]] bool belongs_beside() const;
    /// In pixels.
    [[nodiscard]] int least_picture_area() const;
    void orient(Qt::Orientation way);

    Session& session_;
    QBoxLayout& page_;
    QWidget* strip_ = new QWidget;
    QHBoxLayout* row_ = new QHBoxLayout(strip_);
    QStackedWidget* panels_ = new QStackedWidget;
    QList<QAction*> tabs_;
    QList<QToolButton*> tab_buttons_;
    QList<QToolButton*> tools_;
    /// Of the whole, once the user has dragged the panel's edge.
    std::optional<double> chosen_share_;
};

}  // namespace spinlab::window
