#include "app/window/stage/labels.hpp"

#include "app/window/picture/forms.hpp"
#include "app/window/stage/heading.hpp"
#include "app/window/stage/overlay_style.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {
using namespace overlay;

void keep_off_strokes(LabelPlacer& placer, const Shot& shot, const std::vector<PlacedArrow>& arrows) {
    for (const auto& [arrow, points] : arrows) {
        for (std::size_t i = 1; i < points.size(); ++i)
            placer.avoid({shot.lens.project(points[i - 1]), shot.lens.project(points[i])});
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
    if (!shot.options.free_body || arrow.quantity != Quantity::force) return 3;
    double largest = arrow.value.norm();
    for (const Arrow& other : shot.picture.free_body)
        largest = std::max(largest, other.quantity == Quantity::force ? other.value.norm() : 0);
    const double smaller_by = std::floor(std::log10(largest)) - std::floor(std::log10(arrow.value.norm()));
    return std::max(2, 4 - static_cast<int>(smaller_by));
}

class LabelWriter {
public:
    LabelWriter(QPainter& painter, const Shot& shot, LabelPlacer& placer)
        : painter_(painter), shot_(shot), placer_(placer) {}

    void write(const Label& label) {
        const QPointF side(shot_.lens.right().dot(label.side), -shot_.lens.up().dot(label.side));
        write(label.text, shot_.lens.project(label.at), side, label.colour, name_size, true);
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
            write(label.text, shot_.lens.project(label.at), {way, 0}, label.colour, name_size, true,
                  {std::copysign(excess, way), heights[i] - excess / 2 - height_of(label)});
        }
    }

    void write(const Arrow& arrow, const std::vector<Vector3>& points) {
        const bool valued = !shot_.options.concealed && !arrow.is_component &&
                            (arrow.quantity == Quantity::force || arrow.quantity == Quantity::torque);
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
        write(arrow.symbol + value, anchor, direction + QPointF(0, -1e-3), arrow.colour,
              valued || arrow.is_component || arrow.symbol.size() > 8 ? 1.1 : 1.45, false);
    }

    [[nodiscard]] const std::vector<QRectF>& boxes() const { return boxes_; }

private:
    static constexpr double name_size = 1.15;

    [[nodiscard]] QFont label_font(double size) const {
        return font(heading_room(shot_.lens.size()).left() > 0 ? 0.85 * size : size, true);
    }

    void write(const std::string& text, QPointF anchor, QPointF direction, Colour colour, double size, bool steadfast,
               QPointF shift = {}) {
        if (!QRectF({}, shot_.lens.size()).contains(anchor)) return;
        const Lettering lettering(text, label_font(size));
        const auto box = placer_.place_clear(anchor + shift, direction, lettering.size(), steadfast);
        if (!box) return;
        const QColor shade = paint(colour).darker(112);
        const QLineF leader(anchor, {std::clamp(anchor.x(), box->left(), box->right()),
                                     std::clamp(anchor.y(), box->top(), box->bottom())});
        if (leader.length() > 0.6 * box->height()) {
            painter_.setPen(QPen(shade, look().line_scale()));
            painter_.drawLine(leader);
        }
        lettering.draw(painter_, box->topLeft(), shade, backdrop());
        boxes_.push_back(*box);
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
    const auto arrows = place_arrows(shot.picture, shot.options.free_body, shot.scales);
    keep_off_strokes(placer, shot, arrows);
    if (!shot.options.concealed) keep_off_tracks(placer, shot);
    LabelWriter writer(painter, shot, placer);
    if (shot.pivot) writer.write(Label{*shot.pivot, "P", Colour::black, -shot.lens.up() - shot.lens.right()});
    writer.write_in_order(shot.shown->stage.labels);
    for (const Label& label : shot.picture.labels) writer.write(label);
    for (const auto& [arrow, points] : arrows) writer.write(arrow, points);
    if (shot.chosen_body) {
        const RigidBody& body = shot.picture.bodies.at(*shot.chosen_body);
        writer.write(Label{body.drawn_as * body.centre, body.label, Colour::black, shot.lens.up() - shot.lens.right()});
    }
    return writer.boxes();
}

}  // namespace spinlab::window
