#include "app/window/workbench/bench_view.hpp"

#include <QApplication>
#include <QMouseEvent>

#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"
#include "app/window/workbench/bench_picture.hpp"
#include "app/window/workbench/value_field.hpp"
#include "app/workbench/commands.hpp"
#include "app/workbench/moving.hpp"

namespace spinlab::window {
using namespace workbench;

BenchView::BenchView(Bench& bench) : bench_(bench), gestures_(bench) {
    setObjectName("bench");
    setAccessibleName(ui("Workbench"));
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setMinimumSize(320, 200);
    cure_->setObjectName("cure");
    cure_->hide();
    connect(cure_, &QPushButton::clicked, this, [this] {
        setFocus();
        if (!bench_.faults().empty())
            bench_.keep_or_object(cured(bench_.draft().design(), bench_.faults().front()), bench_.selection());
    });
    connect(&bench, &Bench::picture_changed, this, [this] {
        if (bench_.is_open()) setAccessibleDescription((bench_fault(bench_) + " " + bench_hint(bench_)).trimmed());
        const bool has_cure =
            !bench_.is_trying() && !bench_.tool() && !bench_.faults().empty() && bench_.faults().front().cure();
        if (has_cure) cure_->setText(qt(bench_.faults().front().cure()->label));
        cure_->adjustSize();
        cure_->setVisible(has_cure);
        update();
    });
    connect(&bench, &Bench::opened, this, &BenchView::frame);
    connect(&bench, &Bench::draft_changed, this, [this] {
        gestures_.cancel();
        // A typed number can make the mechanism a hundred times larger or smaller.
        const Eigen::AlignedBox2d& all = bench_.draft().assembly().bounds;
        const double share = all.diagonal().norm() / lens_.view().diagonal().norm();
        const bool is_lost = !lens_.view().contains(all.center()) || share > 1.5 || (share > 0 && share < 0.12);
        if (is_lost && qobject_cast<ValueField*>(QApplication::focusWidget()) && !all.isEmpty()) frame();
    });
    connect(&bench, &Bench::selection_changed, this, [this] {
        // What was taken hold of may have been deselected by a key.
        if (bench_.selection().empty()) gestures_.cancel();
    });
    connect(&bench, &Bench::tool_changed, this, [this] {
        gestures_.cancel();
        last_key_click_.reset();
        setCursor(bench_.tool() ? Qt::CrossCursor : Qt::ArrowCursor);
        if (!bench_.tool()) return;
        bench_.session().clock.set_time(0);
        shows_crosshair_ = window()->testAttribute(Qt::WA_KeyboardFocusChange) && !window()->underMouse();
        if (!rect().contains(pointer_.toPoint()) || pointer_.isNull()) pointer_ = QRectF(rect()).center();
        setFocus();
    });
    // A panel that opens would cover part of the mechanism.
    connect(&bench.session().view, &ViewState::panel_changed, this, &BenchView::frame);
    connect(&bench.session().runner, &Runner::ghost_runs_changed, this, qOverload<>(&QWidget::update));
    connect(&bench.session().clock, &Clock::time_changed, this, qOverload<>(&QWidget::update));
    connect(&bench.session().view, &ViewState::options_changed, this, qOverload<>(&QWidget::update));
}

void BenchView::frame() {
    if (!bench_.is_open()) return;
    keeps_framing_ = true;
    const Draft& draft = bench_.draft();
    Eigen::AlignedBox2d action;
    Eigen::AlignedBox2d all;
    for (const Field& part : draft.parts()) {
        const Silhouette silhouette = silhouette_of(draft, part, bench_.scale());
        if (silhouette.is_symbol) continue;
        for (const Vector2& point : silhouette.line) (is_of(part, Family::track) ? all : action).extend(point);
    }
    const SharedRun results = bench_.session().show().revealed(bench_.found().shown);
    for (const auto& track : results ? results->stage.tracks : decltype(Stage::tracks)()) {
        for (const TrackPoint& point : track) action.extend(Vector2(point.at.x(), point.at.z()));
    }
    all.extend(action);
    // A floor that is meant to have no end is not shown whole.
    if (!action.isEmpty() && all.diagonal().norm() > 8 * action.diagonal().norm() && all.diagonal().norm() > 10)
        all = action;
    if (all.isEmpty()) all = {Vector2(-1.5, -0.5), Vector2(1.5, 1.5)};
    const Vector2 sizes = all.sizes().maxCoeff() > 1e-6 ? all.sizes() : Vector2(2, 1);
    lens_ = {all.center(), 1.4 * std::max(sizes.x() / width(), sizes.y() / height()), size()};
    bench_.set_pixel(lens_.pixel);
    update();
}

void BenchView::zoom(double factor, QPointF about) {
    const Vector2 fixed = lens_.place_at(about);
    lens_.pixel = std::clamp(lens_.pixel / factor, 1e-7, 1e3);
    lens_.middle += fixed - lens_.place_at(about);
    keeps_framing_ = false;
    bench_.set_pixel(lens_.pixel);
    update();
}

Gestures::Pointer BenchView::pointer(Qt::KeyboardModifiers modifiers) const {
    return {lens_.place_at(pointer_), !modifiers.testFlag(Qt::AltModifier),
            modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier)};
}

bool BenchView::event(QEvent* event) {
    if (event->type() == QEvent::Leave && !shows_crosshair_) gestures_.leave();
    const bool is_input = dynamic_cast<QInputEvent*>(event) != nullptr;
    return is_input && !bench_.is_open() ? false : QWidget::event(event);
}

void BenchView::paintEvent(QPaintEvent* /*event*/) {
    if (!bench_.is_open()) return;
    QPainter painter(this);
    const double below_words = paint_bench(painter, lens_, bench_, figure_.of(bench_, lens_), gestures_, pointer_);
    cure_->move(width() - cure_->width() - 8, static_cast<int>(below_words) + 4);
    painter.setPen(QPen(palette().highlight(), 2));
    painter.setBrush(Qt::NoBrush);
    for (const QPointF& arm : {QPointF(12, 0), QPointF(0, 12)}) {
        if (shows_crosshair_ && bench_.tool()) painter.drawLine(pointer_ - arm, pointer_ + arm);
    }
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange))
        painter.drawRect(rect().adjusted(1, 1, -1, -1));
}

// The top left corner stays, so that the picture does not jump when a bar comes or goes below it.
void BenchView::resizeEvent(QResizeEvent* /*event*/) {
    const Vector2 corner = lens_.place_at({});
    lens_.size = size();
    lens_.middle += corner - lens_.place_at({});
    if (keeps_framing_) frame();
}

void BenchView::mousePressEvent(QMouseEvent* event) {
    pointer_ = event->position();
    keeps_framing_ = shows_crosshair_ = false;
    if (event->button() == Qt::LeftButton) gestures_.press(pointer(event->modifiers()));
}

void BenchView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF before = std::exchange(pointer_, event->position());
    shows_crosshair_ = false;
    if (event->buttons().testAnyFlags(Qt::RightButton | Qt::MiddleButton)) {
        lens_.middle += lens_.place_at(before) - lens_.place_at(pointer_);
        return update();
    }
    gestures_.move(pointer(event->modifiers()));
    if (!bench_.tool() && event->buttons() == Qt::NoButton)
        setCursor(gestures_.handle_at(lens_.place_at(pointer_)) ? Qt::SizeAllCursor
                  : gestures_.marks().part.empty()              ? Qt::ArrowCursor
                                                                : Qt::OpenHandCursor);
}

void BenchView::mouseReleaseEvent(QMouseEvent* event) {
    pointer_ = event->position();
    if (event->button() == Qt::LeftButton) gestures_.release(pointer(event->modifiers()));
}

void BenchView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !gestures_.finish()) mousePressEvent(event);
}

void BenchView::wheelEvent(QWheelEvent* event) { zoom(std::exp(event->angleDelta().y() / 600.0), event->position()); }

void BenchView::step(const Vector2& way, Qt::KeyboardModifiers modifiers) {
    const Vector2 by = way * (modifiers.testFlag(Qt::ShiftModifier) ? 5 : 1) * bench_.scale().grid;
    if (!bench_.tool() && !bench_.selection().empty())
        return bench_.keep_or_object(nudged(bench_.draft(), bench_.selection(), by), bench_.selection());
    const QPointF next = lens_.project(Vector2(lens_.place_at(pointer_) + by));
    if (bench_.tool() && rect().contains(next.toPoint()))
        pointer_ = next;
    else
        lens_.middle += bench_.tool() ? by : 3 * by;
    shows_crosshair_ = true;
    bench_.tool() ? gestures_.move(pointer({})) : update();
}

// With a tool the crosshair goes to the centres, ends and corners of the parts in turn. Without one the selection does.
void BenchView::jump(int direction) {
    const Draft& draft = bench_.draft();
    Polyline places;
    for (const mechanism::Solid& solid : draft.assembly().solids) {
        for (const double share : solid.is_track() ? std::vector{0.0, 0.5, 1.0} : std::vector<double>())
            places.push_back(solid.outline.place_at(share * solid.outline.length()).at);
        if (solid.is_track()) continue;
        places.push_back(draft.body(solid.name)->middle());
        if (solid.is_rod()) std::ranges::copy(corners_of(draft, solid), std::back_inserter(places));
    }
    const std::size_t count = bench_.tool() ? places.size() : draft.parts().size();
    if (count == 0) return;
    jumps_ = (jumps_ % count + count + direction) % count;
    if (!bench_.tool()) return bench_.select({draft.parts()[jumps_].key});
    if (!lens_.view().contains(places[jumps_])) lens_.middle = places[jumps_];
    pointer_ = lens_.project(places[jumps_]);
    shows_crosshair_ = true;
    gestures_.move(pointer({}));
}

// A second Enter in one place is a double click.
void BenchView::click_with_key(Qt::KeyboardModifiers modifiers) {
    if (std::exchange(last_key_click_, pointer_) == pointer_ && gestures_.finish()) return;
    gestures_.press(pointer(modifiers));
    gestures_.release(pointer(modifiers));
}

bool BenchView::back_out() {
    if (gestures_.cancel()) return true;
    const bool had_any = bench_.tool() || !bench_.selection().empty();
    bench_.tool() ? bench_.choose_tool(nullptr) : bench_.select({});
    return had_any;
}

void BenchView::keyPressEvent(QKeyEvent* event) {
    static const std::map<int, Vector2> ways{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, 1}}, {Qt::Key_Down, {0, -1}}};
    const int key = event->key();
    keeps_framing_ = false;
    if (ways.contains(key)) return step(ways.at(key), event->modifiers());
    if (key == Qt::Key_J) return jump(event->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
    if ((key == Qt::Key_Return || key == Qt::Key_Enter) && bench_.tool()) return click_with_key(event->modifiers());
    if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        return zoom(key == Qt::Key_Minus ? 0.8 : 1.25, QRectF(rect()).center());
    if (key != Qt::Key_Escape || !back_out()) QWidget::keyPressEvent(event);
}

}  // namespace spinlab::window
