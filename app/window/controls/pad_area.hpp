#pragma once

#include <QWidget>

#include "scenes/settings.hpp"

namespace spinlab::window {

/// A square in which one point stands for two values. It asks for them and is then told what to show.
class PadArea final : public QWidget {
    Q_OBJECT
public:
    PadArea(Setting across, Setting up, bool inverted);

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

    Setting across_;
    Setting up_;
    bool inverted_;
    QPointF values_;
};

}  // namespace spinlab::window
