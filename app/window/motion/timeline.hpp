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

    [[nodiscard]] double x_of(double t) const { return time_axis()(t); }
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void changeEvent(QEvent* event) override;
    void sliderChange(SliderChange /*change*/) override {}
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* /*event*/) override {}

private:
    /// Gives the x of a time without asking the font again, which a run of many events would feel.
    struct TimeAxis {
        double left = 0;
        double pixels_a_second = 0;

        [[nodiscard]] double operator()(double t) const { return left + pixels_a_second * t; }
    };

    [[nodiscard]] TimeAxis time_axis() const;
    [[nodiscard]] QRectF band() const;
    /// The time at the right end. When a hidden run ends is a result too, so this is then the most that it may last.
    [[nodiscard]] double span() const;
    void paint_regimes(QPainter& painter) const;
    /// Gives the place of the word that it writes above the band, which is empty if there is none.
    QRectF paint_approximate_stretches(QPainter& painter) const;
    /// No name is written over the place that is `taken`.
    void paint_events(QPainter& painter, const QRectF& taken) const;
    void repaint_all();
    [[nodiscard]] QRectF knob() const;

    /// All but the knob, which is all that changes during playback.
    QPixmap background_;
    QRect knob_painted_;
    Session& session_;
    Playback& playback_;
};

}  // namespace spinlab::window
