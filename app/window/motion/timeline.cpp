#include "app/window/motion/timeline.hpp"

#include <QMouseEvent>
#include <QPainter>

#include "app/presenter/controls/body_grab.hpp"
#include "app/presenter/panels/timeline.hpp"
#include "app/window/picture/figure_painter.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {
constexpr int positions = 200;

}  // namespace

Timeline::Timeline(Session& session, Playback& playback)
    : QSlider(Qt::Horizontal), session_(session), playback_(playback) {
    setObjectName("timeline");
    setAccessibleName(ui("Time"));
    setRange(0, positions);
    setPageStep(positions / 10);
    setFocusPolicy(Qt::StrongFocus);
    connect(this, &QSlider::valueChanged, this,
            [this](int position) { playback_.seek(span() * position / positions); });
    const auto follow_time = [this] {
        const QSignalBlocker quiet(this);
        setValue(span() > 0 ? qRound(session_.clock.time() / span() * positions) : 0);
        update(knob_painted_);
        update(knob().toRect().adjusted(-3, -3, 3, 3));
    };
    connect(&session.clock, &Clock::time_changed, this, follow_time);
    connect(&session.view, &ViewState::options_changed, this, follow_time);
    connect(&session.runner, &Runner::run_changed, this, &Timeline::repaint_all);
    connect(&session.view, &ViewState::options_changed, this, &Timeline::repaint_all);
}

QSize Timeline::sizeHint() const { return {em(*this, 20), em(*this, 3.1)}; }

QRectF Timeline::band() const { return to_qt(presenter::timeline_band(from_qt(size()), figure_theme())); }

double Timeline::span() const { return session_.show().time_span(); }

double Timeline::x_of(double t) const { return band().left() + (span() > 0 ? t / span() * band().width() : 0); }

void Timeline::repaint_all() {
    background_ = {};
    update();
}

void Timeline::changeEvent(QEvent* event) {
    repaint_all();
    QSlider::changeEvent(event);
}

QRectF Timeline::knob() const {
    const double half = em(*this, 0.4);
    return {x_of(session_.clock.time()) - half, band().top() - 2, 2 * half, band().height() + 4};
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    if (background_.size() != size() * devicePixelRatioF()) {
        background_ = QPixmap(size() * devicePixelRatioF());
        background_.setDevicePixelRatio(devicePixelRatioF());
        background_.fill(palette().window().color());
        QPainter painter(&background_);
        paint_items(painter, timeline_of(session_.show(), from_qt(size()), figure_theme()));
    }
    QPainter painter(this);
    painter.drawPixmap(0, 0, background_);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(hasFocus() ? palette().highlight() : palette().windowText(), hasFocus() ? 3 : 2));
    painter.setBrush(Qt::white);
    painter.drawRoundedRect(knob(), 4, 4);
    knob_painted_ = knob().toRect().adjusted(-3, -3, 3, 3);
}

void Timeline::mousePressEvent(QMouseEvent* event) {
    playback_.pause();
    pressed_at_ = event->position();
    if (session_.runner.is_current())
        grab_ = timeline_grab(session_.show(), from_qt(size()), figure_theme(), from_qt(pressed_at_), em(*this, 0.8));
    grab_ ? session_.document.set_dragging(true) : mouseMoveEvent(event);
}

void Timeline::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (std::exchange(grab_, std::nullopt)) session_.document.set_dragging(false);
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::NoButton) return;
    if (grab_)
        return session_.handle(
            [&](presenter::Handled& now) { grab_->follow(from_qt(event->position() - pressed_at_), now); });
    // No hand hits the very end, whose numbers are the ones that matter most.
    const bool is_at_end = event->position().x() > band().right() - 4;
    playback_.seek(is_at_end ? span() : span() * (event->position().x() - band().left()) / band().width());
}

}  // namespace spinlab::window
