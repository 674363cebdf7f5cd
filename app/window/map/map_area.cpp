#include "app/window/map/map_area.hpp"

#include <QMouseEvent>

#include "app/presenter/controls/slider_scale.hpp"
#include "app/window/picture/lettering.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

QPoint map_direction_of(const QKeyEvent& event) {
    if (event.modifiers() & (Qt::ControlModifier | Qt::AltModifier)) return {};
    const auto way = [&](Qt::Key more, Qt::Key less) {
        return (event.key() == more ? 1 : 0) - (event.key() == less ? 1 : 0);
    };
    return {way(Qt::Key_Right, Qt::Key_Left), way(Qt::Key_Up, Qt::Key_Down)};
}

double round_value_on(const SweepAxis& axis, double value) {
    return std::clamp(snapped(value, step_of(axis.range())), axis.range().low, axis.range().high);
}

}  // namespace

MapArea::MapArea(Session& session, const MapState& state) : session_(session), state_(state) {
    setObjectName("map");
    setAccessibleName(ui("Regime map"));
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::CrossCursor);
    setMouseTracking(true);
    connect(&state, &MapState::changed, this, &MapArea::refresh);
    connect(&session.runner, &Runner::run_changed, this, &MapArea::refresh);
}

QSize MapArea::minimumSizeHint() const { return {em(*this, 14), em(*this, 8)}; }

MapAxes MapArea::axes() const {
    return {state_.sweep(), rect().adjusted(0, em(*this, 1.25), 0, 0), scaled(font(), 0.93)};
}

std::string MapArea::reading() const {
    if (!state_.has_map()) return {};
    const SweepAxis& across = state_.sweep().axes()[0];
    const SweepAxis& up = state_.sweep().axes()[1];
    const std::optional<MapShading>& shading = state_.shading();
    const auto stated = [&](double x, double y) {
        return stated_value(across.setting(), x) + ",  " + stated_value(up.setting(), y);
    };
    if (shading && pointer_ && axes().area().contains(pointer_->toPoint())) {
        const auto nearest = [stride = shading->map().stride()](const SweepAxis& axis, double share) {
            const std::int64_t last = (axis.size() - 1) / stride;
            return std::llround(share * static_cast<double>(last)) * stride;
        };
        const QPointF shares = axes().shares_at(*pointer_);
        const std::int64_t column = nearest(across, shares.x());
        const std::int64_t row = nearest(up, shares.y());
        return stated(across[column], up[row]) + "  →  " + shading->text_of(shading->map().at(column, row));
    }
    std::string place =
        stated(session_.document.settings()[across.setting().name], session_.document.settings()[up.setting().name]);
    if (!shading || !session_.runner.is_current()) return place;
    const ShownRun& shown = *session_.runner.shown();
    return place + "  →  " + shading->text_of({status_of(*shown.run), shown.outcomes});
}

void MapArea::refresh() {
    if (!isVisible()) return;
    setAccessibleDescription(ui("%1. The arrow keys move the dot.", {without_subscripts(reading()).toStdString()}));
    update();
}

void MapArea::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (!state_.has_map()) {
        painter.setPen(palette().color(QPalette::Active, QPalette::WindowText));
        return painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                                ui("A map needs two sliders and a result."));
    }
    const MapAxes frame = axes();
    const QRect area = frame.area();
    const std::optional<MapShading>& shading = state_.shading();
    painter.fillRect(area, palette().base());
    if (shading) shading->paint_cells(painter, area, palette());
    frame.paint_frame(painter, palette());
    if (hasFocus()) {
        painter.setPen(QPen(palette().highlight(), 3, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        painter.drawRect(area);
    }
    frame.paint_dot(painter, session_.document.settings());

    const QColor text = palette().windowText().color();
    const QString note = !session_.results() ? ui("Hidden until the answer is revealed") : state_.problem();
    const QRect note_box = painter.boundingRect(area.adjusted(4, 4, -4, -4), Qt::AlignHCenter | Qt::TextWordWrap, note);
    painter.setPen(text);
    if (!note.isEmpty()) painter.fillRect(note_box, palette().base());
    painter.drawText(note_box, Qt::AlignHCenter | Qt::TextWordWrap, note);

    const bool refining = note.isEmpty() && !(shading && shading->map().is_finished());
    const std::string line = reading() + (refining ? "   " + i18n("(refining…)") : "");
    const double room = width() - em(*this, 1);
    const double fit = std::min(1.0, room / std::max(1.0, Lettering(line, font()).width()));
    QFont fitting = font();
    fitting.setPixelSize(std::max(1, static_cast<int>(fit * fontInfo().pixelSize())));
    const Lettering lettering(line, fitting);
    lettering.draw(painter, {std::max(0.0, std::min<double>(area.left(), room - lettering.width())), 0}, text);
}

bool MapArea::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && !map_direction_of(*static_cast<QKeyEvent*>(event)).isNull()) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::Leave) pointer_.reset();
    if (event->type() == QEvent::Leave || event->type() == QEvent::Show) refresh();
    if (event->type() == QEvent::Hide) let_go();
    return QWidget::event(event);
}

void MapArea::move_dot(double across, double up) {
    const MapChoice choice = state_.choice();
    // A setting that is not moved is left alone, since it may be following another.
    Settings next = session_.document.settings();
    if (across != session_.document.settings()[choice.across]) next.set(choice.across, across);
    if (up != session_.document.settings()[choice.up]) next.set(choice.up, up);
    // A possible place is reached even if the way there is not. Otherwise the dot stops at the edge.
    if (session_.document.change(next)) session_.document.drag({{choice.across, across}, {choice.up, up}});
}

void MapArea::mousePressEvent(QMouseEvent* event) {
    const int reach = em(*this, 0.6);
    if (event->button() != Qt::LeftButton ||
        !axes().area().adjusted(-reach, -reach, reach, reach).contains(event->pos()))
        return;
    held_ = true;
    session_.document.set_dragging(true);
    mouseMoveEvent(event);
}

void MapArea::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = held_ ? std::nullopt : std::optional(event->position());
    if (held_) {
        const QPointF shares = axes().shares_at(event->position());
        const auto value_on = [&](std::size_t index, double share) {
            const SweepAxis& axis = state_.sweep().axes()[index];
            return round_value_on(axis, value_at(axis.range(), share));
        };
        move_dot(value_on(0, shares.x()), value_on(1, shares.y()));
    }
    refresh();
}

void MapArea::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) let_go();
}

void MapArea::let_go() {
    if (std::exchange(held_, false)) session_.document.set_dragging(false);
}

void MapArea::keyPressEvent(QKeyEvent* event) {
    const QPoint direction = map_direction_of(*event);
    if (direction.isNull()) return QWidget::keyPressEvent(event);
    const int stride = event->modifiers().testFlag(Qt::ShiftModifier) ? 1 : 5;
    const auto nudged = [&](std::size_t index, int way) {
        const SweepAxis& axis = state_.sweep().axes()[index];
        const double value = session_.document.settings()[axis.setting().name];
        return way == 0 ? value : round_value_on(axis, value + way * stride * step_of(axis.range()));
    };
    pointer_.reset();
    move_dot(nudged(0, direction.x()), nudged(1, direction.y()));
}

}  // namespace spinlab::window
