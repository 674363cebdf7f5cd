#pragma once

#include <QWidget>

#include "app/window/map/map_axes.hpp"
#include "app/window/map/map_state.hpp"

namespace spinlab::window {

/// The map itself, with the present settings as a dot to drag, under a line that says what is at the pointer.
class MapArea final : public QWidget {
    Q_OBJECT
public:
    MapArea(Session& session, const MapState& state);

    [[nodiscard]] MapAxes axes() const;
    /// The settings and the outcome under the pointer, or else at the dot.
    [[nodiscard]] std::string reading() const;
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();
    void let_go();
    void move_dot(double across, double up);

    Session& session_;
    const MapState& state_;
    std::optional<QPointF> pointer_;
    bool held_ = false;
};

}  // namespace spinlab::window
