#include "app/window/controls/slider.hpp"

#include <QAccessibleWidget>
#include <QMouseEvent>
#include <QPainter>

#include "app/presenter/controls/slider_scale.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

/// Tells a screen reader the setting's value, where a QSlider would tell its count of steps.
class SpokenSlider final : public QAccessibleWidget, public QAccessibleValueInterface {
public:
    explicit SpokenSlider(Slider& slider) : QAccessibleWidget(&slider, QAccessible::Slider), slider_(slider) {}

    static QAccessibleInterface* make(const QString& /*type*/, QObject* object) {
        auto* slider = qobject_cast<Slider*>(object);
        return slider ? new SpokenSlider(*slider) : nullptr;
    }

    void* interface_cast(QAccessible::InterfaceType type) override {
        return type == QAccessible::ValueInterface ? static_cast<QAccessibleValueInterface*>(this)
                                                   : QAccessibleWidget::interface_cast(type);
    }
    [[nodiscard]] QVariant currentValue() const override { return slider_.shown_value(); }
    [[nodiscard]] QVariant minimumValue() const override { return slider_.range().low; }
    [[nodiscard]] QVariant maximumValue() const override { return slider_.range().high; }
    [[nodiscard]] QVariant minimumStepSize() const override { return slider_.step(); }
    void setCurrentValue(const QVariant& value) override { emit slider_.asked(value.toDouble()); }

private:
    Slider& slider_;
};

}  // namespace

void paint_knob(QPainter& painter, const QWidget& control, QPointF centre, bool beyond_range) {
    const QPalette& palette = control.palette();
    const double radius = em(control, 0.55);
    if (control.hasFocus()) {
        QColor glow = palette.highlight().color();
        glow.setAlpha(80);
        painter.setPen(Qt::NoPen);
        painter.setBrush(glow);
        painter.drawEllipse(centre, radius + 3.5, radius + 3.5);
    }
    painter.setPen(QPen(palette.highlight(), 2));
    painter.setBrush(beyond_range ? palette.base() : palette.highlight());
    painter.drawEllipse(centre, radius - 1, radius - 1);
}

Slider::Slider(Range range, bool has_marks, double step)
    : QSlider(Qt::Horizontal), range_(range), step_(step > 0 ? step : step_of(range)), has_marks_(has_marks) {
    // Qt installs a factory only once.
    QAccessible::installFactory(SpokenSlider::make);
    setRange(qRound(range.low / step_), qRound(range.high / step_));
    setPageStep(std::max(1, (maximum() - minimum()) / 10));
    setFocusPolicy(Qt::StrongFocus);
    connect(this, &QSlider::valueChanged, this, [this](int steps) { emit asked(snapped(steps * step_, step_)); });
}

void Slider::show_value(double value, std::vector<SliderMark> marks) {
    value_ = value;
    marks_ = std::move(marks);
    const QSignalBlocker quiet(this);
    setValue(qRound(std::clamp(value, range_.low, range_.high) / step_));
    update();
}

QSize Slider::sizeHint() const { return {em(*this, 8), em(*this, has_marks_ ? 2.45 : 1.6)}; }

QLineF Slider::groove() const {
    const double inset = em(*this, 0.8);
    return {inset, inset, width() - inset, inset};
}

QPoint Slider::place_of(double value) const { return groove().pointAt(share_of(range_, value)).toPoint(); }

// Names that would collide are pushed apart, each joined to its own tick.
void Slider::paint_marks(QPainter& painter) const {
    painter.setFont(scaled(font(), 0.86));
    const QFontMetricsF metrics(painter.font());
    const double gap = em(*this, 0.9);
    std::vector<QRectF> boxes;
    for (const SliderMark& mark : marks_) {
        const double text_width = metrics.horizontalAdvance(qt(mark.label));
        const double left =
            std::max(place_of(mark.value).x() - text_width / 2, boxes.empty() ? 0 : boxes.back().right() + gap);
        boxes.emplace_back(left, height() - metrics.height(), text_width, metrics.height());
    }
    double right = width();
    for (std::size_t i = boxes.size(); i-- > 0;) {
        boxes[i].moveRight(std::min(boxes[i].right(), right));
        right = boxes[i].left() - gap;
        const QPointF tick = place_of(marks_[i].value);
        painter.setPen(QPen(palette().placeholderText(), 1.3));
        painter.drawLine(tick - QPointF(0, 4), tick + QPointF(0, 5));
        painter.drawLine(tick + QPointF(0, 5),
                         {std::clamp(tick.x(), boxes[i].left(), boxes[i].right()), boxes[i].top() + 1});
        painter.drawText(boxes[i], Qt::AlignCenter, qt(marks_[i].label));
    }
}

void Slider::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setOpacity(isEnabled() ? 1 : 0.3);
    painter.setRenderHint(QPainter::Antialiasing);
    const QPointF knob = groove().pointAt(share_of(range_, value_));
    painter.setPen(QPen(palette().mid(), em(*this, 0.3), Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(groove());
    painter.setPen(QPen(palette().highlight(), em(*this, 0.3), Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(groove().pointAt(share_of(range_, 0)), knob);
    paint_marks(painter);
    paint_knob(painter, *this, knob, value_ < range_.low || value_ > range_.high);
}

void Slider::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    emit held(true);
    mouseMoveEvent(event);
}

void Slider::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testFlag(Qt::LeftButton)) return;
    const double value = value_at(range_, (event->position().x() - groove().x1()) / groove().length());
    emit asked(snapped(value, step_, marks_, 3 * (range_.high - range_.low) / groove().length()));
}

void Slider::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) emit held(false);
}

void Slider::wheelEvent(QWheelEvent* event) {
    // Scrolling the panel must not change whatever passes under the pointer.
    event->ignore();
}

}  // namespace spinlab::window
