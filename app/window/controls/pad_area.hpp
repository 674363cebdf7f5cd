#pragma once

#include <QWidget>

#include "app/presenter/controls/pad_scale.hpp"

namespace spinlab::window {

/// An area in which one point stands for two values. It asks for them and is then told what to show.
class PadArea final : public QWidget {
    Q_OBJECT
public:
    explicit PadArea(presenter::PadScale scale);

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

    presenter::PadScale scale_;
    QPointF values_;
};

}  // namespace spinlab::window
