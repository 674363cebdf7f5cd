#pragma once

#include <QButtonGroup>
#include <QScrollArea>

#include "scenes/scene.hpp"

namespace spinlab::window {

/// A column of icons with names, of which one is chosen.
class SceneList final : public QScrollArea {
    Q_OBJECT
public:
    SceneList();

    /// `name` is also that of the icon.
    void add(std::string_view name, const QString& title, const QString& summary, std::function<void()> choose);
    void mark(std::string_view name);
    /// Chooses the next or the previous one, going round at the ends.
    void step(int direction);
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QButtonGroup buttons_;
};

}  // namespace spinlab::window
