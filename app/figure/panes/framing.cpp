#include "app/figure/panes/framing.hpp"

#include <algorithm>
#include <numbers>
#include "app/figure/art/forms.hpp"
#include "app/figure/text/font.hpp"

namespace spinlab::figure {

Vector3 origin_of(const Stage& stage, const Picture& picture) {
    return stage.follows_focus && picture.focus ? picture.focus->centre : Vector3::Zero();
}

void add_extent(const Stage& stage, std::vector<Vector3>& points) {
    points.insert(points.end(), stage.landmarks.begin(), stage.landmarks.end());
    if (stage.follows_focus || stage.is_framed_by_landmarks) return;
    for (const Shape& shape : stage.shapes) add_outline(shape, points);
    for (const auto& track : stage.tracks) {
        for (const TrackPoint& point : track) points.push_back(point.at);
    }
}

void add_extent(const Stage& stage, const Picture& picture, std::vector<Vector3>& points) {
    if (stage.follows_focus || stage.is_framed_by_landmarks) return;
    for (const Shape& shape : picture.shapes) add_outline(shape, points);
}

Framing::Framing(const Subject& subject, const Lens& lens, const Box& room, const ArrowPlan& arrows, double label_size)
    : lens_(lens) {
    std::vector<Vector3> points;
    add_extent(subject.stage, points);
    for (const Sample& sample : subject.samples) add_extent(subject.stage, sample.picture, points);
    lens_ = lens.fitted(points, room);
    Eigen::AlignedBox3d action;
    reaches_.reserve(points.size());
    for (const Vector3& point : points) {
        reaches_.push_back({point});
        action.extend(point);
    }
    const Vector3 margin = Vector3::Constant(0.15 * action.diagonal().norm());
    action = {action.min() - margin, action.max() + margin};
    if (!subject.stage.follows_focus && !subject.stage.is_framed_by_landmarks)
        action = {Vector3::Constant(-1e300), Vector3::Constant(1e300)};
    for (const Sample& sample : subject.samples) add_room_for_labels(subject, sample, arrows, label_size, action);
    // In a very small picture, arrows would otherwise leave the bodies no room at all.
    const Vector2 most = 0.4 * room.sizes().cwiseMax(1);
    for (Reach& reach : reaches_) reach.pixels = reach.pixels.cwiseMax(-most).cwiseMin(most);
    keep_outermost();
}

// A label with a value is wider than the room that is kept for it here, but it can stand over its arrow.
void Framing::add_room_for_labels(const Subject& subject, const Sample& sample, const ArrowPlan& arrows,
                                  double label_size, const Eigen::AlignedBox3d& action) {
    const Vector3 origin = origin_of(subject.stage, sample.picture);
    const auto add = [&](const Vector3& at, const Box& box) {
        for (const Point& corner : corners_of(box)) {
            if (action.contains(at - origin)) reaches_.push_back({at - origin, corner});
        }
    };
    const Lens lens = lens_.moved(origin);
    const Vector2 half = label_size * Vector2(1.3, text_height / 2);
    for (const auto& [arrow, spine, style] : place_arrows(sample.picture.arrows, lens, arrows)) {
        const Point tail = lens.project(arrow->from);
        const Vector2 way = (spine.back() - spine[spine.size() - 2]).normalized();
        if (arrow->curl > 0)
            add(arrow->from, grown(box_round(spine).translate(-tail), label_size));
        else
            add(arrow->from, box_about(spine.back() - tail + way.cwiseProduct(Vector2(0.8, 1.1) * label_size), half));
    }
    for (const auto* labels : {&sample.picture.labels, &subject.stage.labels}) {
        if (labels == &subject.stage.labels && &sample != subject.samples.data()) continue;
        for (const Label& label : std::span(*labels).first(std::min<std::size_t>(labels->size(), 12))) {
            const Vector2 own(0.27 * label_size * static_cast<double>(std::min<std::size_t>(label.text.size(), 14)),
                              half.y());
            add(label.at,
                box_about((1.8 * lens.on_page(label.side).normalized()).cwiseMax(-1).cwiseMin(1).cwiseProduct(own),
                          own));
        }
    }
}

// Those that reach farthest in some direction stand for all. Which they are depends on how far the camera backs away.
void Framing::keep_outermost() {
    constexpr int ways = 16;
    constexpr std::array shrinkings{1.0, 0.6, 0.3};
    Eigen::Matrix<double, ways, 2> directions;
    for (int i = 0; i < ways; ++i) directions.row(i) = direction_at(2 * std::numbers::pi * i / ways);
    std::array<std::pair<double, const Reach*>, ways * shrinkings.size()> best;
    best.fill({-std::numeric_limits<double>::infinity(), nullptr});
    for (const Reach& reach : reaches_) {
        const Point place = lens_.project(reach.at);
        for (std::size_t k = 0; k < (reach.pixels.isZero(0) ? 1 : shrinkings.size()); ++k) {
            const Eigen::Vector<double, ways> far = directions * (shrinkings[k] * place + reach.pixels);
            for (int i = 0; i < ways; ++i) {
                if (far[i] > best[k * ways + i].first) best[k * ways + i] = {far[i], &reach};
            }
        }
    }
    std::vector<Reach> kept;
    for (const auto& [far, reach] : best) {
        if (reach) kept.push_back(*reach);
    }
    reaches_ = std::move(kept);
}

// The pixels take more metres as the camera backs away, so it does that in several rounds.
Lens Framing::fitted_whole(const Box& room) const {
    Lens lens = lens_;
    std::vector<Vector3> points(reaches_.size());
    for (int round = 0; round < 12; ++round) {
        std::ranges::transform(reaches_, points.begin(), [&](const Reach& reach) -> Vector3 {
            return reach.at +
                   lens.pixel_at(reach.at) * (reach.pixels.x() * lens.right() - reach.pixels.y() * lens.up());
        });
        lens = lens.fitted(points, room);
    }
    return lens;
}

// It does if some straight line has all reaches on one side, and all that is above and right of the corner on the
// other.
bool Framing::leaves_free(const Lens& lens, const Point& corner) const {
    return std::ranges::any_of(std::array{0.0, 0.15, 0.3, 0.5, 0.7, 0.85, 1.0}, [&](double slant) {
        return std::ranges::all_of(reaches_, [&](const Reach& reach) {
            return (lens.project(reach.at) + reach.pixels - corner).dot(Vector2(slant, slant - 1)) <= 1;
        });
    });
}

// The action gives way to the corner, to the left or downward, only as far as it must.
Lens Framing::fitted(const Box& room, const Vector2& corner) const {
    const auto without = [&](const Vector2& taken) {
        return fitted_whole({room.min() + Point(0, taken.y()), room.max() - Point(taken.x(), 0)});
    };
    Lens best = without({corner.x(), 0});
    for (const Vector2& whole : {Vector2(corner.x(), 0), Vector2(0, corner.y())}) {
        for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
            if (corner.isZero(0)) return best;
            Lens lens = without(share * whole);
            if (lens.pixel() > 1.001 * best.pixel()) break;
            if (!leaves_free(lens, {room.max().x() - corner.x(), room.min().y() + corner.y()})) continue;
            if (share == 0) return lens;
            best = lens;
            break;
        }
    }
    return best;
}

bool Framing::is_within(const Lens& lens, const Box& area) const {
    return std::ranges::all_of(
        reaches_, [&](const Reach& reach) { return area.contains(lens.project(reach.at) + reach.pixels); });
}

}  // namespace spinlab::figure
