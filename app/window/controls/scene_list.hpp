#pragma once

#include <QButtonGroup>
#include <QScrollArea>
#include <QToolButton>

#include "app/window/state/session.hpp"

namespace spinlab::window {

/// A column with an icon and a name for the main topics, the gallery's recent scenes and those of the lesson. The way
/// to the rest of the gallery stands at its foot.
class SceneList final : public QScrollArea {
    Q_OBJECT
public:
    explicit SceneList(Session& session);

    /// Adds a button for an action at its foot.
    void add_way(QAction* action);
    /// Chooses the next or the previous one, going round at the ends.
    void step(int direction);
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void note_recent(const Topic& topic);
    [[nodiscard]] std::vector<SharedTopic> topics_to_offer() const;
    void fill();
    void add_button();
    void fit_buttons();

    Session& session_;
    /// Names of scenes that were chosen in the gallery, with the one that was last on show first.
    QStringList recent_;
    /// One for each of the buttons.
    std::vector<SharedTopic> offered_;
    QButtonGroup buttons_;
    QToolButton* gallery_;
    /// The buttons at its foot.
    QList<QAbstractButton*> ways_;
};

}  // namespace spinlab::window
