#include "app/window/workbench/flat_painter.hpp"

#include <QPainterPath>

#include "app/window/stage/overlay_style.hpp"
#include "app/window/stage/tracks.hpp"
#include "app/window/support/words.hpp"
#include "scenes/kit/kit.hpp"

namespace spinlab::window {
namespace {

constexpr double note_margin = 4;
constexpr int note_flags = Qt::AlignLeft | Qt::TextWordWrap;

QPen round_pen(const QColor& colour, double width) {
    return {colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

}  // namespace

// Far outside the screen a place is cut short, since Qt draws the dashes of a line all the way.
QPointF FlatLens::project(const Vector2& place) const {
    const Vector2 offset = ((place - middle) / pixel).cwiseMax(-1e5).cwiseMin(1e5);
    return {size.width() / 2 + offset.x(), size.height() / 2 - offset.y()};
}

Vector2 FlatLens::place_at(QPointF point) const {
    return middle + pixel * Vector2(point.x() - size.width() / 2, size.height() / 2 - point.y());
}

void FlatPainter::grid(double step) {
    const Eigen::AlignedBox2d view = lens_.view();
    const double labelled = round_step(5 * step);
    QColor faint = overlay::faint_colour();
    painter_.save();
    painter_.setRenderHint(QPainter::Antialiasing, false);
    painter_.setFont(overlay::font(0.8));
    for (const int axis : {0, 1}) {
        for (auto i = static_cast<long long>(std::ceil(view.min()[axis] / step));
             static_cast<double>(i) * step < view.max()[axis]; ++i) {
            const double value = workbench::tidy(static_cast<double>(i) * step);
            const bool has_label = std::abs(std::remainder(value, labelled)) < step / 4;
            const QPointF at = lens_.project(Vector2(value, value));
            faint.setAlpha(has_label ? 50 : 20);
            painter_.setPen(faint);
            painter_.drawLine(axis == 0 ? QLineF(at.x(), 0, at.x(), lens_.size.height())
                                        : QLineF(0, at.y(), lens_.size.width(), at.y()));
            painter_.setPen(overlay::faint_colour());
            const QPointF place = axis == 0 ? QPointF(at.x() + 3, lens_.size.height() - 4) : QPointF(3, at.y() - 3);
            const bool is_in_corner = axis == 0 ? at.x() < 40 : at.y() > lens_.size.height() - 20;
            if (has_label && !is_in_corner) painter_.drawText(place, qt(with_unit(brief(value), "m")));
        }
    }
    painter_.restore();
}

void FlatPainter::line(const Line& line) {
    QPolygonF points;
    for (const Vector3& point : line.points) points << lens_.project(point);
    QPen pen = round_pen(ink(line.colour), line.width * track_width());
    if (line.dashed) pen.setStyle(Qt::DashLine);
    painter_.setPen(pen);
    painter_.drawPolyline(points);
}

void FlatPainter::lines(const std::vector<Line>& lines) {
    for (const Line& each : lines) line(each);
}

void FlatPainter::round_shape(const Shape& shape) {
    // A ball on a long slope would be too small to find.
    const double radius = std::max(shape.size.x() / 2 / lens_.pixel, 4 * look().line_scale());
    const auto circle = [&](double share) {
        return QRectF(lens_.project(shape.centre) - share * QPointF(radius, radius),
                      2 * share * QSizeF(radius, radius));
    };
    painter_.drawEllipse(circle(1));
    if (shape.form == Form::sphere || shape.form == Form::cylinder) return;
    const Vector3 spoke = shape.attitude * Vector3::UnitX();
    const int sixteenths = qRound(16 * kit::degrees(std::atan2(spoke.z(), spoke.x())));
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(solid(Colour::ivory));
    for (const int half : {0, 180}) painter_.drawPie(circle(0.9), sixteenths + 16 * half, 16 * 90);
    painter_.setBrush(backdrop());
    if (shape.form == Form::ring) painter_.drawEllipse(circle(0.72));
}

void FlatPainter::shape(const Shape& shape) {
    painter_.setBrush(solid(shape.colour));
    painter_.setPen(round_pen(solid(shape.colour).darker(150), look().line_scale()));
    shape.form < Form::box ? round_shape(shape) : painter_.drawPolygon(outline_of(shape));
}

QPolygonF FlatPainter::outline_of(const Shape& shape) const {
    const std::vector<Vector2> square{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
    QPolygonF outline;
    for (const Vector2& corner : shape.corners.empty() ? square : shape.corners)
        outline << lens_.project(
            Vector3(shape.centre + shape.attitude * Vector3(corner.x(), 0, corner.y()).cwiseProduct(shape.size)));
    return outline;
}

void FlatPainter::picture(const Picture& picture) {
    std::multimap<double, std::function<void()>, std::greater<>> by_depth;
    for (const Shape& each : picture.shapes) by_depth.emplace(each.centre.y(), [&] { shape(each); });
    for (const Line& each : picture.lines)
        by_depth.emplace(each.points.empty() ? 0 : each.points.front().y(), [&] { line(each); });
    for (const auto& [depth, draw] : by_depth) draw();
    for (const Label& each : picture.labels) label(each, picture.shapes);
}

void FlatPainter::label(const Label& label, const std::vector<Shape>& shapes) {
    const QString text = without_subscripts(label.text);
    const QPointF place = lens_.project(label.at);
    const auto corner = [&](double right, double up) {
        return (right * label.side.x() < 0 ? Qt::AlignLeft : Qt::AlignRight) |
               (up * label.side.z() < 0 ? Qt::AlignBottom : Qt::AlignTop);
    };
    const std::array<Qt::Alignment, 4> sides{corner(1, 1), corner(-1, 1), corner(1, -1), corner(-1, -1)};
    const auto* const clear = std::ranges::find_if(sides, [&](Qt::Alignment side) {
        const QPolygonF box = box_of_note(text, place, side);
        return std::ranges::none_of(shapes, [&](const Shape& each) { return outline_of(each).intersects(box); });
    });
    note(text, place, ink(label.colour), clear == sides.end() ? sides.front() : *clear);
}

void FlatPainter::tracks(const std::vector<std::vector<TrackPoint>>& tracks) {
    for (const std::vector<TrackPoint>& track : tracks) {
        QPolygonF stretch;
        for (std::size_t i = 0; i < track.size(); ++i) {
            const QPointF point = lens_.project(track[i].at);
            const bool ends = i + 1 == track.size() || (i > 0 && track[i].regime != track[i - 1].regime);
            if (stretch.empty() || ends || (point - stretch.back()).manhattanLength() > 3) stretch << point;
            if (!ends || i == 0) continue;
            const Regime regime = track[i - 1].regime;
            QPen pen(ink(colour_of(regime)),
                     track_width() * (regime == Regime::airborne || regime == Regime::free ? 0.4 : 1), Qt::SolidLine,
                     Qt::FlatCap, Qt::RoundJoin);
            if (regime == Regime::slipping) pen.setDashPattern({2.5, 1.3});
            painter_.setPen(pen);
            // Qt takes long over the outline of a wide line that crosses itself often, so it gets short pieces.
            constexpr qsizetype piece = 60;
            for (qsizetype first = 0; first + 1 < stretch.size(); first += piece)
                painter_.drawPolyline(stretch.mid(first, piece + 1));
            stretch = {point};
        }
    }
}

void FlatPainter::polyline(const workbench::Polyline& points, const QPen& pen, bool is_closed) {
    QPolygonF line;
    for (const Vector2& point : points) line << lens_.project(point);
    if (is_closed && !line.empty()) line << line.front();
    painter_.setPen(pen);
    painter_.setBrush(Qt::NoBrush);
    const double ring = 9 * look().line_scale();
    line.size() == 1 ? painter_.drawEllipse(line.front(), ring, ring) : painter_.drawPolyline(line);
}

void FlatPainter::arrow(const Vector2& from, const Vector2& to, const QColor& colour, double width) {
    const QLineF shaft(lens_.project(from), lens_.project(to));
    if (shaft.length() < 1) return;
    const QPointF way = (shaft.p2() - shaft.p1()) / shaft.length();
    const double head = std::min(4 * width, shaft.length());
    const QPointF base = shaft.p2() - head * way;
    const QPointF side = 0.45 * head * QPointF(-way.y(), way.x());
    painter_.setPen(QPen(colour, width, Qt::SolidLine, Qt::FlatCap));
    painter_.drawLine(shaft.p1(), base);
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(colour);
    painter_.drawPolygon(QPolygonF{shaft.p2(), base + side, base - side});
}

QRectF FlatPainter::box_of_note(const QString& text, QPointF beside, Qt::Alignment side) const {
    constexpr double gap = note_margin;
    const QRectF room = QRectF({}, lens_.size).adjusted(gap, gap, -gap, -gap);

    QRectF box = QFontMetricsF(painter_.font())
                     .boundingRect(QRectF(0, 0, room.width() - 4 * gap, room.height()), note_flags, text)
                     .adjusted(-gap, -1, gap, 1);
    box.moveLeft(side & Qt::AlignLeft    ? beside.x() - gap - box.width()
                 : side & Qt::AlignRight ? beside.x() + gap
                                         : beside.x() - box.width() / 2);
    box.moveTop(side & Qt::AlignTop ? beside.y() - gap - box.height() : beside.y() + gap);
    box.moveTo(std::max(std::min(box.left(), room.right() - box.width()), room.left()),
               std::max(std::min(box.top(), room.bottom() - box.height()), room.top()));
    return box;
}

QRectF FlatPainter::note(const QString& text, QPointF beside, const QColor& colour, Qt::Alignment side) {
    const QRectF box = box_of_note(text, beside, side);
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(overlay::veil(215));
    painter_.drawRoundedRect(box, note_margin, note_margin);
    painter_.setPen(colour);
    painter_.drawText(box.adjusted(note_margin, 1, 1 - note_margin, 1), note_flags, text);
    return box;
}

}  // namespace spinlab::window
