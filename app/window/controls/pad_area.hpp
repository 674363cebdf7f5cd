#pragma once

#include <QWidget>

#include "scenes/settings.hpp"

namespace spinlab::window {

/// An area in which one point stands for two values. It asks for them and is then told what to show.
class PadArea final : public QWidget {
    Q_OBJECT
public:
    /// A direction is an azimuth and an angle from the vertical. It is shown as seen from above, with straight up in
    /// the middle, the level directions on a ring, and straight down at the rim.
    enum class Kind : std::uint8_t { plane, direction };

    PadArea(Setting across, Setting up, Kind kind);

    void show_values(double across, double up);
    [[nodiscard]] QPointF place_of(double across, double up) const;
    [[nodiscard]] QSize sizeHint() const override;

signals:
    void asked(double across, double up);
    void held(bool down);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] QRectF square() const;
    void paint_plane(QPainter& painter, QPointF knob) const;
    void paint_directions(QPainter& painter) const;

    Setting across_;
    Setting up_;
    Kind kind_;
    QPointF values_;
};

}  // namespace spinlab::window
