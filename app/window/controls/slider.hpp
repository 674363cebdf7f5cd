#pragma once

#include <QSlider>

#include "scenes/settings.hpp"

namespace spinlab::window {

/// A slider of real numbers, with named marks that it snaps to. It asks for a value and is then told what to show.
class Slider final : public QSlider {
    Q_OBJECT
public:
    /// A `step` of 0 chooses a round one.
    Slider(Range range, bool has_marks, double step = 0);

    void show_value(double value, std::vector<SliderMark> marks = {});
    [[nodiscard]] double shown_value() const { return value_; }
    [[nodiscard]] Range range() const { return range_; }
    [[nodiscard]] double step() const { return step_; }
    [[nodiscard]] const std::vector<SliderMark>& marks() const { return marks_; }
    [[nodiscard]] QPoint place_of(double value) const;
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

signals:
    void asked(double value);
    void held(bool down);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    [[nodiscard]] QLineF groove() const;
    void paint_marks(QPainter& painter) const;

    Range range_;
    double step_;
    bool has_marks_;
    double value_ = 0;
    std::vector<SliderMark> marks_;
};

/// The knob of a slider or a pad.
void paint_knob(QPainter& painter, const QWidget& control, QPointF centre, bool beyond_range);

}  // namespace spinlab::window
