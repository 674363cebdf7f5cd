#pragma once

#include <QSlider>

#include "app/window/state/playback.hpp"

namespace spinlab::window {

/// The time slider, coloured by each contact's regime, with the events named above it. Approximate stretches are
/// veiled.
class Timeline final : public QSlider {
    Q_OBJECT
public:
    Timeline(Session& session, Playback& playback);

    [[nodiscard]] double x_of(double t) const;
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void changeEvent(QEvent* event) override;
    void sliderChange(SliderChange /*change*/) override {}
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] QRectF band() const;
    /// The time at the right end. When a hidden run ends is a result too, so this is then the most that it may last.
    [[nodiscard]] double span() const;
    void repaint_all();
    [[nodiscard]] QRectF knob() const;

    /// All but the knob, which is all that changes during playback.
    QPixmap background_;
    QRect knob_painted_;
    /// A blow's handle, and where it was taken.
    std::optional<presenter::Grab> grab_;
    QPointF pressed_at_;
    Session& session_;
    Playback& playback_;
};

}  // namespace spinlab::window
