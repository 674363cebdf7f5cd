#include "app/window/picture/canvas.hpp"

#include <QApplication>
#include <QPainter>

#include "app/window/picture/orbit.hpp"
#include "app/window/support/look.hpp"

namespace spinlab::window {

Canvas::Canvas(view3d::Renderer& renderer) : renderer_(renderer) {
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(320, 200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    soon_.setSingleShot(true);
    when_still_.setSingleShot(true);
    when_still_.setInterval(220);
    connect(&soon_, &QTimer::timeout, this, [this] { draw(!renderer_.is_software(), false); });
    connect(&when_still_, &QTimer::timeout, this, [this] {
        // The slow frame would be felt as a hitch in a drag that has only paused, and is wasted on a picture that is
        // about to be replaced.
        if (QApplication::mouseButtons() != Qt::NoButton || !wait(0))
            when_still_.start();
        else if (isVisible())
            draw(true, false);
    });
}

void Canvas::set_own_camera(const std::optional<Camera>& camera) {
    own_camera_ = camera;
    redraw();
}

void Canvas::redraw() {
    if (isVisible() && !soon_.isActive()) soon_.start(0);
}

void Canvas::forget_hidden_picture() {
    if (!isVisible()) on_screen_.reset();
}

void Canvas::draw_now() {
    wait(-1);
    draw(true, true);
}

void Canvas::draw(bool smooth, bool settled) {
    soon_.stop();
    // A screen of high density needs no smoothing.
    smooth = smooth || devicePixelRatioF() >= 2;
    on_screen_.emplace(present_figure(settled), devicePixelRatioF(), smooth && devicePixelRatioF() < 2);
    views_.clear();
    const bool is_flat = on_screen_->frame.views.empty();
    for (QImage& image : is_flat ? std::vector<QImage>() : renderer_.draw(on_screen_->frame))
        views_.push_back({std::move(image), to_qt(on_screen_->figure.solids.at(views_.size()).place)});
    on_screen_->frame.views.clear();
    if (smooth || is_flat)
        when_still_.stop();
    else
        when_still_.start();
    update();
}

QImage Canvas::image(double t, QSize pixels, const Progress& progress, bool is_for_print) {
    using figure::Theme;
    while (!wait(progress ? 20 : -1)) progress(0);
    // A large picture is laid out at a usual size and magnified, and a projector's has larger text.
    const double ratio = std::max(1.0, std::min(pixels.width() / 1100.0, pixels.height() / 620.0));
    const Vector2 size = (from_qt(pixels) / ratio).array().round();
    const Theme theme =
        Theme::for_page(size * (look().projector ? 1.3 : 1), is_for_print ? Theme::Paper::print : Theme::Paper::light);
    // Past 4K the steps cannot be seen, and smoothing takes four times as long.
    const bool smooth = pixels.width() * pixels.height() <= 3840 * 2160;
    return draw_in_tiles(renderer_, {still(t, size, theme, !is_for_print), ratio, smooth}, pixels, progress);
}

void Canvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (!on_screen_ || on_screen_->figure.size != from_qt(size())) painter.fillRect(rect(), palette().base());
    if (on_screen_) on_screen_->paint(painter, views_);
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(QPen(palette().highlight(), 3));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(rect());
    }
}

void Canvas::resizeEvent(QResizeEvent* /*event*/) { redraw(); }

void Canvas::showEvent(QShowEvent* /*event*/) { soon_.start(0); }

void Canvas::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) redraw();
}

void Canvas::mousePressEvent(QMouseEvent* event) { pointer_ = event->position(); }

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    const QPointF shift = event->position() - pointer_;
    // A click that slips by a pixel does not take the camera.
    if (event->buttons() == Qt::NoButton || (!own_camera_ && shift.manhattanLength() < 4)) return;
    pointer_ = event->position();
    set_own_camera(dragged(steered_lens(), shift, *event));
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
    pointer_ = event->position();
    set_own_camera(std::nullopt);
}

void Canvas::wheelEvent(QWheelEvent* event) { set_own_camera(wheeled(steered_lens(), *event)); }

void Canvas::keyPressEvent(QKeyEvent* event) {
    if (const auto camera = keyed(steered_lens(), *event))
        set_own_camera(camera);
    else
        QWidget::keyPressEvent(event);
}

}  // namespace spinlab::window
