#pragma once

#include <QWidget>

#include <QPushButton>
#include "app/window/workbench/bench_figure.hpp"
#include "app/window/workbench/gestures.hpp"

namespace spinlab::window {

/// The workbench's picture. Its camera moves only when the user moves it, so that nothing shifts under the pointer.
class BenchView final : public QWidget {
    Q_OBJECT
public:
    explicit BenchView(Bench& bench);

    /// Where a place in the room is on the screen.
    [[nodiscard]] QPointF place_of(const Vector2& place) const { return lens_.project(place); }
    /// Shows all parts and their tracks, with room for more.
    void frame();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] Gestures::Pointer pointer(Qt::KeyboardModifiers modifiers) const;
    void zoom(double factor, QPointF about);
    void step(const Vector2& way, Qt::KeyboardModifiers modifiers);
    void jump(int direction);
    void click_with_key(Qt::KeyboardModifiers modifiers);
    [[nodiscard]] bool back_out();

    Bench& bench_;
    /// It stands under the words about a fault.
    QPushButton* cure_ = new QPushButton(this);
    Gestures gestures_;
    FlatLens lens_;
    BenchFigure figure_;
    /// Until the user acts, the camera keeps framing, since the widget may not have its size yet.
    bool keeps_framing_ = true;
    /// The mouse's, or that of the crosshair which the keys move.
    QPointF pointer_;
    bool shows_crosshair_ = false;
    std::optional<QPointF> last_key_click_;
    std::size_t jumps_ = 0;
};

}  // namespace spinlab::window
