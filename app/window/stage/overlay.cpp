#include "app/window/stage/overlay.hpp"

#include "app/window/stage/heading.hpp"
#include "app/window/stage/labels.hpp"
#include "app/window/stage/legend.hpp"
#include "app/window/stage/overlay_style.hpp"
#include "app/window/stage/side_notes.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {
using namespace overlay;

/// Which way x and y point. Returns the area that it covers.
QRectF paint_compass(QPainter& painter, const Lens& lens, QPointF corner) {
    const double arm = 1.25 * line_height();
    const QPointF centre = corner + QPointF(1.5 * arm, -1.2 * arm);
    for (const int axis : {0, 1}) {
        const QPointF way(lens.right()[axis], -lens.up()[axis]);
        painter.setPen(QPen(faint_colour(), 2, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(centre, centre + arm * way);
        const Lettering name(axis == 0 ? "x" : "y", font(1, true));
        const QPointF beyond = way * (arm + 0.55 * line_height() / std::max(0.1, std::hypot(way.x(), way.y())));
        name.draw(painter, centre + beyond - QPointF(name.width(), name.size().height()) / 2, faint_colour(),
                  backdrop());
    }
    return {centre - 1.5 * QPointF(arm, arm), QSizeF(3 * arm, 3 * arm)};
}

void paint_pivot(QPainter& painter, QPointF at) {
    const double radius = 4 * look().line_scale();
    painter.setPen(QPen(text_colour(), 2 * look().line_scale()));
    painter.setBrush(backdrop());
    painter.drawEllipse(at, radius, radius);
}

constexpr double notice_scale = 1.1;
constexpr QMargins notice_margins(40, 0, 40, 16);
constexpr QMargins notice_padding(12, 8, 12, 8);

/// A run's warnings stay for as long as it is shown, so the action keeps clear of them.
int warnings_room(const Session& session, QSize size, HeadingPlace heading) {
    const std::vector<std::string>& warnings = session.runner.shown()->warnings;
    if (warnings.empty() || session.view.options().concealed) return 0;
    const QRect room = QRect({}, size) - heading_room(heading) - notice_margins - notice_padding;
    const QFontMetrics metrics(font(notice_scale));
    int height = notice_margins.bottom() + notice_padding.top();
    for (const std::string& warning : warnings)
        height += metrics.boundingRect(room, Qt::TextWordWrap, qt(warning)).height();
    return std::min(height, size.height() / 3);
}

}  // namespace

QRect close_up_area(QSize size, HeadingPlace heading) {
    const int side = std::min(qRound(8.5 * line_height()), size.height() / 3);
    return {size.width() - side - line_height() / 2, heading_room(heading).top(), side, side};
}

QMargins overlay_margins(const Session& session, const Scales& scales, QSize size, HeadingPlace heading) {
    const int pad = std::min(qRound(1.5 * line_height()), size.height() / 20);
    const int below = legend_room(session, scales, size.width()) + warnings_room(session, size, heading);
    return heading_room(heading) + QMargins(pad * 3 / 2, pad * 7 / 6, pad * 3 / 2, below + pad / 2);
}

QSize corner_notes_size(const Session& session, QSize size, bool close_up) {
    const QSize notes = side_notes_size(*session.runner.shown(), session.view.options());
    if (!close_up) return notes;
    const QRect area = close_up_area(size, HeadingPlace::top);
    return {std::max(notes.width(), area.width()), notes.height() + area.height() + line_height() / 2};
}

std::vector<QRectF> paint_shot(QPainter& painter, const Shot& shot, const std::vector<RenderedView>& views) {
    const QRect view({}, shot.lens.size());
    const bool drawn = !views.empty();
    if (drawn)
        views.front().paint(painter);
    else
        painter.fillRect(view, backdrop());
    painter.setRenderHint(QPainter::Antialiasing);
    const double bottom = drawn ? paint_legend(painter, shot) : view.height();
    paint_heading(painter, shot, bottom);
    const QMargins heading = heading_room(shot.heading);
    const QRectF free_area(QPointF(heading.left() + 4, heading.top()), QPointF(view.width() - 4, bottom));
    LabelPlacer placer(free_area);

    painter.setPen(QPen(backdrop(), 1.2));
    painter.setBrush(ink(Colour::orange));
    for (const Vector3& marker : shot.markers) {
        const QPointF at = shot.lens.project(marker);
        if (drawn && free_area.contains(at)) painter.drawEllipse(at, 4 * look().scale(), 4 * look().scale());
    }

    double notes_top = heading.top();
    if (views.size() > 1 && shot.close_up) {
        views[1].paint(painter);
        painter.setPen(QPen(ink(Colour::grey), 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(*shot.close_up);
        // The ring shows where the body that is too small to see is.
        if (shot.picture.focus) painter.drawEllipse(shot.lens.project(shot.picture.focus->centre), 15, 15);
        placer.keep_clear(QRectF(*shot.close_up));
        notes_top = shot.close_up->bottom() + line_height() / 2.0;
    }
    const QRectF notes = paint_side_notes(painter, shot, notes_top, bottom);
    placer.keep_clear(notes);
    if (drawn && shot.camera_hint) {
        const Lettering hint(i18n("F frames the action again"), font(0.95));
        hint.draw(painter, placer.place({1.0 * view.width(), bottom}, {}, hint.size()).topLeft(), faint_colour(),
                  backdrop());
    }
    if (drawn && shot.shown->stage.compass)
        placer.keep_clear(paint_compass(painter, shot.lens, free_area.bottomLeft()));
    if (drawn && shot.pivot) paint_pivot(painter, shot.lens.project(*shot.pivot));
    std::vector<QRectF> labels = drawn ? paint_labels(painter, shot, placer) : std::vector<QRectF>();
    if (!notes.isEmpty()) labels.push_back(notes);

    paint_notice(painter, free_area, qt(shot.notice), drawn);
    return labels;
}

void paint_notice(QPainter& painter, const QRectF& area, QString notice, bool picture_is_drawn) {
    if (!picture_is_drawn)
        notice = ui("The picture cannot be drawn. There is too little memory for its size.") + "\n" + notice;
    if (notice.isEmpty()) return;
    painter.setFont(font(notice_scale));
    const QRectF room = area - QMarginsF(notice_margins);
    const int flags = static_cast<int>(Qt::AlignHCenter | (picture_is_drawn ? Qt::AlignBottom : Qt::AlignVCenter)) |
                      static_cast<int>(Qt::TextWordWrap);
    painter.setPen(QPen(ink(Colour::amber), 2));
    painter.setBrush(QColor(look().dark ? 0x3a3117 : 0xfff6dd));
    painter.drawRoundedRect(painter.boundingRect(room, flags, notice.trimmed()) + QMarginsF(notice_padding), 6, 6);
    painter.setPen(text_colour());
    painter.drawText(room, flags, notice.trimmed());
}

}  // namespace spinlab::window
