#include "app/presenter/ride.hpp"

#include "app/figure/art/forms.hpp"
#include "app/figure/text/numbers.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::presenter {
namespace {

/// Nothing after the track's end.
std::optional<TrackPoint> point_at(const std::vector<TrackPoint>& track, double t) {
    const auto next = std::ranges::lower_bound(track, t, {}, &TrackPoint::t);
    if (next == track.end()) return std::nullopt;
    if (next == track.begin() || next->t == t) return *next;
    const TrackPoint& last = *std::prev(next);
    return TrackPoint{last.at + (t - last.t) / (next->t - last.t) * (next->at - last.at), last.regime};
}

void add_grid(const Stage& stage, const Ground& ground, std::vector<Line>& lines) {
    Eigen::AlignedBox2d used;
    const auto extend = [&](const Vector3& point) {
        used.extend((ground.attitude.conjugate() * (point - ground.origin)).head<2>());
    };
    std::ranges::for_each(stage.landmarks, extend);
    for (const auto& track : stage.tracks) std::ranges::for_each(track, extend, &TrackPoint::at);
    if (used.isEmpty()) return;
    const double spacing = figure::round_step(std::max(used.sizes().maxCoeff(), 1e-9) / 30);
    const Eigen::Array2d low = (used.min().array() / spacing).floor() - 4;
    const Eigen::Array2d high = (used.max().array() / spacing).ceil() + 4;
    for (const int axis : {0, 1}) {
        for (int i = 0; i <= high[axis] - low[axis]; ++i) {
            Line& line = lines.emplace_back(Line{.colour = Colour::steel, .width = 0.15});
            for (Eigen::Array2d end : {low, high}) {
                end[axis] = low[axis] + i;
                line.points.emplace_back(ground.origin + ground.attitude * (spacing * Vector3(end.x(), end.y(), 0)));
            }
        }
    }
}

}  // namespace

Ride::Ride(const Inspection& inspection, const Picture& start, const Picture& now) {
    const std::optional<std::size_t> body = body_named(now, inspection.ride);
    is_room_ = !body && inspection.ride != common_centre;
    if (is_room_) return;
    const RigidBody first = body ? start.bodies[*body] : centre_of_all(start);
    carrier_ = body ? now.bodies[*body] : centre_of_all(now);
    turns_ = body && inspection.turns_with_ride;
    if (!turns_) carrier_.spin = carrier_.angular_acceleration = Vector3::Zero();
    const Quaternion turn = turns_ ? Stance(start, now, *body).turn : Quaternion::Identity();
    to_seen_ = Eigen::Translation3d(first.drawn_as * first.centre) * turn.conjugate() *
               Eigen::Translation3d(-(carrier_.drawn_as * carrier_.centre));
}

std::string Ride::description() const {
    if (carrier_.name.empty()) return i18n("seen from the centre of mass");
    return turns_ ? i18n("seen from %1, turning with it", {carrier_.label}) : i18n("seen from %1", {carrier_.label});
}

// v′ = v − V − Ω × r, and a′ = a − A − α × r − Ω × (Ω × r) − 2 Ω × v′.
RigidBody Ride::relative(RigidBody body) const {
    const Vector3 arm = body.centre - carrier_.centre;
    const Vector3& spin = carrier_.spin;
    const auto less = [](const Vector3& own, const Vector3& frames) -> Vector3 {
        return (own - frames).norm() > 1e-9 * own.norm() ? Vector3(own - frames) : Vector3::Zero();
    };
    body.velocity = less(body.velocity, carrier_.velocity + spin.cross(arm));
    body.acceleration = less(body.acceleration, carrier_.acceleration + carrier_.angular_acceleration.cross(arm) +
                                                    spin.cross(spin.cross(arm)) + 2 * spin.cross(body.velocity));
    body.spin = less(body.spin, spin);
    return body;
}

void Ride::carry(Picture& picture) const {
    if (is_room_) return;
    const Quaternion turn(to_seen_.linear());
    const auto carry_shape = [&](Shape& shape) {
        shape.centre = to_seen_ * shape.centre;
        shape.attitude = turn * shape.attitude;
    };
    std::ranges::for_each(picture.shapes, carry_shape);
    if (picture.focus) carry_shape(*picture.focus);
    for (Line& line : picture.lines) {
        for (Vector3& point : line.points) point = to_seen_ * point;
    }
    for (Arrow& arrow : picture.arrows) {
        arrow.from = to_seen_ * arrow.from;
        arrow.value = turn * arrow.value;
    }
    for (std::vector<Label>* labels : {&picture.labels, &picture.pivots}) {
        for (Label& label : *labels) {
            label.at = to_seen_ * label.at;
            label.side = turn * label.side;
        }
    }
    for (LeverArm& arm : picture.lever_arms) {
        for (Vector3* point : {&arm.pivot, &arm.foot, &arm.force_at}) *point = to_seen_ * *point;
    }
    for (RigidBody& body : picture.bodies) body.drawn_as = to_seen_ * body.drawn_as;
}

void add_room(const Stage& stage, Picture& picture) {
    picture.shapes.insert(picture.shapes.end(), stage.shapes.begin(), stage.shapes.end());
    picture.lines.insert(picture.lines.begin(), stage.lines.begin(), stage.lines.end());
    picture.labels.insert(picture.labels.end(), stage.labels.begin(), stage.labels.end());
    // A grid shows how the room passes where no apparatus does.
    if (stage.ground && std::ranges::all_of(picture.shapes, [](const Shape& shape) { return shape.body.has_value(); }))
        add_grid(stage, *stage.ground, picture.lines);
}

Stage ridden_stage(const ShownRun& shown, const Inspection& inspection) {
    Stage stage = shown.stage;
    stage.ground.reset();
    stage.shapes.clear();
    stage.lines.clear();
    stage.labels.clear();
    stage.follows_focus = false;
    stage.compass = stage.compass && !inspection.turns_with_ride;
    stage.is_framed_by_landmarks = true;
    for (auto& track : stage.tracks) track.clear();
    Eigen::AlignedBox3d action;
    for (const auto& [t, picture] : shown.film()) {
        const Eigen::Isometry3d to_seen = Ride(inspection, shown.samples.front(), picture).to_seen();
        std::vector<Vector3> outlines;
        for (const Shape& shape : picture.shapes) figure::add_outline(shape, outlines);
        for (std::size_t i = 0; i < stage.tracks.size(); ++i) {
            const std::optional<TrackPoint> point = point_at(shown.stage.tracks[i], t);
            if (point) stage.tracks[i].push_back({to_seen * outlines.emplace_back(point->at), point->regime, t});
        }
        for (const Vector3& point : outlines) action.extend(to_seen * point);
    }
    // Some of the room must be seen to pass by.
    const Vector3 margin = 0.2 * action.sizes().maxCoeff() * Vector3(1, stage.is_planar ? 0 : 1, 1);
    action = {action.min() - margin, action.max() + margin};
    stage.landmarks.clear();
    for (int corner = 0; corner < 8; ++corner)
        stage.landmarks.push_back(action.corner(static_cast<Eigen::AlignedBox3d::CornerType>(corner)));
    return stage;
}

}  // namespace spinlab::presenter
