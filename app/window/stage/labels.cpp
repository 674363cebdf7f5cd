#include "app/window/stage/labels.hpp"

#include "app/window/picture/forms.hpp"
#include "app/window/stage/heading.hpp"
#include "app/window/stage/overlay_style.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {
using namespace overlay;

void keep_off_strokes(LabelPlacer& placer, const Shot& shot) {
    for (const LeverArm& arm : shot.picture.lever_arms) {
        for (const Vector3& end : {arm.pivot, arm.force_at})
            placer.avoid({shot.lens.project(arm.foot), shot.lens.project(end)});
    }
    for (const auto& [arrow, points] : shot.arrows) {
        for (std::size_t i = 1; i < points.size(); ++i)
            placer.avoid({shot.lens.project(points[i - 1]), shot.lens.project(points[i])}, arrow.is_component ? 2 : 5);
        const QPointF tip = shot.lens.project(points.back());
        const QLineF shaft(tip, shot.lens.project(points[points.size() - 2]));
        const double head = (arrow.is_component ? 5 : 8) * look().line_scale();
        const QPointF middle = shaft.length() > head ? shaft.pointAt(head / shaft.length()) : tip;
        placer.keep_clear(QRectF(middle - QPointF(head, head), QSizeF(2 * head, 2 * head)));
    }
    for (const Line& line : shot.picture.lines) {
        for (std::size_t i = 1; i < line.points.size(); ++i)
            placer.avoid({shot.lens.project(line.points[i - 1]), shot.lens.project(line.points[i])});
    }
}

/// A few chords stand for each, since a track can have thousands of points.
void keep_off_tracks(LabelPlacer& placer, const Shot& shot) {
    for (const std::vector<TrackPoint>& track : shot.shown->stage.tracks) {
        const std::size_t stride = track.size() / 12 + 1;
        for (std::size_t i = 0; i + 1 < track.size(); i += stride)
            placer.avoid(
                {shot.lens.project(track[i].at), shot.lens.project(track[std::min(i + stride, track.size() - 1)].at)});
    }
}

/// The forces of a free-body diagram end at the same decimal place, so that they can be seen to add up.
int digits_for(const Arrow& arrow, const Shot& shot) {
    if (!(shot.options.free_body || shot.chosen_body) || arrow.quantity != Quantity::force) return 3;
    double largest = arrow.value.norm();
    for (const PlacedArrow& other : shot.arrows)
        largest = std::max(largest, other.arrow.quantity == Quantity::force ? other.arrow.value.norm() : 0);
    const double smaller_by = std::floor(std::log10(largest)) - std::floor(std::log10(arrow.value.norm()));
    return std::max(2, 4 - static_cast<int>(smaller_by));
}

class LabelWriter {
public:
    LabelWriter(QPainter& painter, const Shot& shot, LabelPlacer& placer)
        : painter_(painter), shot_(shot), placer_(placer) {}

    void write(const Label& label) {
        const QPointF side(shot_.lens.right().dot(label.side), -shot_.lens.up().dot(label.side));
        write(label.text, shot_.lens.project(label.at), side, label.colour, name_size, Hold::steadfast);
    }

    /// Names that crowd each other, such as those of lanes, are spread out downward, so that they keep their order.
    void write_in_order(std::vector<Label> labels) {
        const auto height_of = [&](const Label& label) { return shot_.lens.project(label.at).y(); };
        std::ranges::sort(labels, {}, height_of);
        const double pitch = 0.9 * QFontMetricsF(label_font(name_size)).height();
        std::vector<double> heights;
        heights.reserve(labels.size());
        for (const Label& label : labels)
            heights.push_back(heights.empty() ? height_of(label) : std::max(height_of(label), heights.back() + pitch));
        const double excess = labels.empty() ? 0 : heights.back() - height_of(labels.back());
        for (std::size_t i = 0; i < labels.size(); ++i) {
            const Label& label = labels[i];
            const double way = shot_.lens.right().dot(label.side);
            if (excess == 0 || way == 0) {
                write(label);
                continue;
            }
            write(label.text, shot_.lens.project(label.at), {way, 0}, label.colour, name_size, Hold::steadfast,
                  {std::copysign(excess, way), heights[i] - excess / 2 - height_of(label)});
        }
    }

    void write(const Arrow& arrow, const std::vector<Vector3>& points) {
        const bool valued = !shot_.options.concealed && !arrow.is_component && arrow.is_load();
        const std::string value =
            valued ? " = " + shown_number(arrow.value.norm(), unit_of(arrow.quantity), digits_for(arrow, shot_)) : "";
        QPointF anchor = shot_.lens.project(arrow.curl > 0 ? points[points.size() / 3] : points.back());
        QPointF direction = anchor - shot_.lens.project(arrow.curl > 0 ? arrow.from : points.front());
        if (arrow.continues) {
            // On the outer side of the triangle.
            anchor -= direction / 2;
            direction = {-direction.y(), direction.x()};
            if (QPointF::dotProduct(direction, anchor - shot_.lens.project(arrow.from)) < 0) direction = -direction;
        }
        direction += QPointF(0, -1e-3);
        // A symbol beside its arrow says more than a value far from it.
        if (valued && write(arrow.symbol + value, anchor, direction, arrow.colour, 1.1, Hold::near)) return;
        write(arrow.symbol, anchor, direction, arrow.colour,
              valued || arrow.is_component || arrow.symbol.size() > 8 ? 1.1 : 1.45, Hold::loose);
    }

    void write_note(const Arrow& arrow, const std::vector<Vector3>& points) {
        const QPointF foot = shot_.lens.project(points.front());
        const QPointF span = shot_.lens.project(points.back()) - foot;
        const QPointF below = std::copysign(1.0, span.x()) * QPointF(-span.y(), span.x());
        write(arrow.note, foot + span / 2, below + QPointF(0, 1e-3), Colour::grey, 1, Hold::near);
    }

    void write(const LeverArm& arm) {
        const QPointF foot = shot_.lens.project(arm.foot);
        const QPointF span = shot_.lens.project(arm.pivot) - foot;
        const QPointF side(-span.y(), span.x());
        const bool faces_force = QPointF::dotProduct(side, shot_.lens.project(arm.force_at) - foot) > 0;
        write(with_unit(brief(arm.length, 3), "m"), foot + span / 2, faces_force ? -side : side, arm.colour, 1.1,
              Hold::near);
    }

    [[nodiscard]] const std::vector<QRectF>& boxes() const { return boxes_; }

private:
    static constexpr double name_size = 1.15;

    [[nodiscard]] QFont label_font(double size) const {
        return font(is_squat(shot_.lens.size()) ? 0.85 * size : size, true);
    }

    /// Returns whether there was room for it.
    bool write(const std::string& text, QPointF anchor, QPointF direction, Colour colour, double size, Hold hold,
               QPointF shift = {}) {
        if (!QRectF({}, shot_.lens.size()).contains(anchor)) return false;
        const Lettering lettering(text, label_font(size));
        const auto box = placer_.place_clear(anchor + shift, direction, lettering.size(), hold);
        if (!box) return false;
        const QColor shade = ink(colour).darker(look().dark ? 100 : 112);
        const QLineF leader = leader_to(*box, anchor);
        if (leader.length() > 0.6 * box->height()) {
            painter_.setPen(QPen(shade, look().line_scale()));
            painter_.drawLine(leader);
            placer_.avoid(leader, 4);
        }
        lettering.draw(painter_, box->topLeft(), shade, backdrop());
        boxes_.push_back(*box);
        return true;
    }

    QPainter& painter_;
    const Shot& shot_;
    LabelPlacer& placer_;
    std::vector<QRectF> boxes_;
};

}  // namespace

// The hull is found by Andrew's monotone chain.
QPolygonF silhouette(const Shape& shape, const Lens& lens) {
    std::vector<Vector3> corners;
    add_outline(shape, corners);
    QPolygonF points;
    for (const Vector3& corner : corners) points << lens.project(corner);
    std::ranges::sort(points, {}, [](QPointF point) { return std::pair(point.x(), point.y()); });
    QPolygonF hull;
    for (int half = 0; half < 2 && !points.isEmpty(); ++half) {
        const qsizetype start = hull.size();
        for (const QPointF point : std::as_const(points)) {
            while (hull.size() >= start + 2) {
                const QPointF side = hull.back() - hull[hull.size() - 2];
                const QPointF next = point - hull.back();
                if (side.x() * next.y() - side.y() * next.x() > 1e-6) break;
                hull.pop_back();
            }
            hull << point;
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

std::vector<QRectF> paint_labels(QPainter& painter, const Shot& shot, LabelPlacer& placer) {
    for (const Shape& shape : shot.picture.shapes) {
        if (shape.body && !shape.translucent) placer.keep_clear(silhouette(shape, shot.lens));
    }
    // A large part of the scenery, such as a ramp, is a background like any other.
    for (const Shape& shape : shot.shown->stage.shapes) {
        const QPolygonF outline = silhouette(shape, shot.lens);
        if (outline.boundingRect().width() < shot.lens.size().width() / 5.0) placer.avoid_shape(outline);
    }
    keep_off_strokes(placer, shot);
    if (!shot.options.concealed) keep_off_tracks(placer, shot);
    LabelWriter writer(painter, shot, placer);
    if (shot.pivot) writer.write(Label{*shot.pivot, "P", Colour::black, -shot.lens.up() - shot.lens.right()});
    // The names of all lanes would crowd the diagram of one body.
    if (!shot.chosen_body || shot.options.concealed) writer.write_in_order(shot.shown->stage.labels);
    // A short arrow ends in the crowd round its body, where it has the least choice of places.
    std::vector<PlacedArrow> arrows = shot.arrows;
    std::ranges::stable_sort(arrows, {}, [](const PlacedArrow& placed) {
        return std::pair(placed.arrow.is_component, (placed.points.back() - placed.points.front()).norm());
    });
    for (const auto& [arrow, points] : arrows) {
        if (!arrow.is_component) writer.write(arrow, points);
    }
    for (const Label& label : shot.picture.labels) writer.write(label);
    for (const LeverArm& arm : shot.picture.lever_arms) writer.write(arm);
    for (const auto& [arrow, points] : arrows) {
        if (arrow.is_component) writer.write(arrow, points);
        if (!arrow.note.empty()) writer.write_note(arrow, points);
    }
    const bool is_named = shot.options.concealed && !shot.shown->stage.labels.empty();
    if (shot.chosen_body && shot.picture.bodies.size() > 1 && !is_named) {
        const RigidBody& body = shot.picture.bodies.at(*shot.chosen_body);
        writer.write(Label{body.drawn_as * body.centre, body.label, Colour::black, shot.lens.up() - shot.lens.right()});
    }
    return writer.boxes();
}

}  // namespace spinlab::window
