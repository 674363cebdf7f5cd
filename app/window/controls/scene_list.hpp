#pragma once

#include <QButtonGroup>
#include <QScrollArea>

#include "app/window/state/session.hpp"

namespace spinlab::window {

/// A column with an icon and a name for each topic.
class SceneList final : public QScrollArea {
    Q_OBJECT
public:
    explicit SceneList(Session& session);

    /// Chooses the next or the previous one, going round at the ends.
    void step(int direction);
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fill();
    void add(const Topic& topic);
    void show_choice();
    void fit_icons();

    Session& session_;
    QButtonGroup buttons_;
};

}  // namespace spinlab::window
