#include "scenes/mechanisms/assembly/rope_course.hpp"

#include <algorithm>
#include <limits>

namespace spinlab::mechanism {
namespace {

/// A rope that starts short of a pulley by this angle, as typed numbers may leave it, still lies on it.
constexpr double typing_angle = 5e-7;
/// It comes back to a pulley this angle late, so that rounding cannot make it lift off again.
constexpr double grazing_angle = 1e-10;

}  // namespace

RopeCourse::RopeCourse(std::vector<RopeNode> path, const Frame& frame, double slack, double arm_length)
    : nodes_(std::move(path)), arm_length_(arm_length) {
    constexpr double turn = 2 * std::numbers::pi;
    for (std::size_t i = 0; i < stretch_count(); ++i) {
        double angle = angle_near(tangent(frame, i), 0);
        if (i > 0) {
            const double sense = std::copysign(1, nodes_[i].radius);
            angle -= sense * turn * std::floor((sense * (angle - first_angles_.back()) + typing_angle) / turn);
            angle += sense * turn * nodes_[i].laps;
            nodes_[i].least_wrap = std::min(0.0, sense * (angle - first_angles_.back()) - grazing_angle);
        }
        first_angles_.push_back(angle);
    }
    settle(frame, std::vector(stretch_count(), slack));
}

void RopeCourse::settle(const Frame& frame, std::span<const double> gaps) {
    constants_.assign(stretch_count(), 0);
    for (std::size_t i = 0; i < stretch_count(); ++i)
        constants_[i] = gaps[i] - gap(frame, tangent(frame, i), i, first_angles_);
}

Vector2 RopeCourse::place_of_hand(const Frame& frame, std::size_t node) const {
    const Vector2 heading = nodes_[node].heading.value();
    const RopeNode& next = nodes_[node == 0 ? 1 : node - 1];
    const Vector2 centre = next.centre.place(frame);
    double farthest = 0;
    for (const RopeNode& pulley : lifted_) {
        if ((pulley.entry < next.entry) == (node == 0))
            farthest = std::max(farthest, heading.dot(pulley.centre.place(frame) - centre) + std::abs(pulley.radius));
    }
    return hand_beyond(centre, next.radius, heading, node == 0, farthest + arm_length_);
}

double RopeCourse::spare(const Frame& frame, std::size_t i, RoughAngles angles, double hauled) const {
    if (is_pulled(i)) return 0;
    double sum = first_of_group(i) == 0 ? -hauled : 0;
    for (std::size_t k = first_of_group(i); k <= last_of_group(i); ++k) sum += gap(frame, tangent(frame, k), k, angles);
    return sum;
}

double RopeCourse::wrap(const Frame& frame, std::size_t node, RoughAngles angles) const {
    const auto angle = [&](std::size_t i) { return angle_near(tangent(frame, i), angles[i]); };
    return std::copysign(1, nodes_[node].radius) * (angle(node) - angle(node - 1));
}

std::size_t RopeCourse::stretch_past(const RopeNode& lifted) const {
    return std::ranges::upper_bound(nodes_, lifted.entry, {}, &RopeNode::entry) - nodes_.begin() - 1;
}

// The pulley's centre is h to the side of the stretch's line, and b beyond its nearer end. The stretch touches the rim
// when h = √(ρ² − b²). If b > |ρ| it passes by, and h changes sign. Unlike a distance, h has no dip that a fast rope
// could cross unseen.
RopeCourse::Change RopeCourse::approach_to(const Frame& frame, std::size_t lifted) const {
    const RopeNode& pulley = lifted_[lifted];
    const Tangent stretch = tangent(frame, stretch_past(pulley));
    const Vector2 offset = pulley.centre.place(frame) - stretch.start;
    const double radius = std::abs(pulley.radius);
    const double aside = std::copysign(1, pulley.radius) * cross(stretch.direction, offset);
    const double beyond = std::abs(stretch.direction.dot(offset) - stretch.length / 2) - stretch.length / 2;
    const double reach = std::sqrt(radius * radius - std::pow(std::clamp(beyond, 0.0, radius), 2));
    const Change::Kind kind = beyond >= radius                   ? Change::Kind::other_side
                              : beyond > -run_out_share * radius ? Change::Kind::run_out
                                                                 : Change::Kind::landing;
    return {(aside - reach) / (stretch.length + radius) + grazing_angle, kind, lifted};
}

RopeCourse::Change RopeCourse::nearest_change(const Frame& frame, RoughAngles angles) const {
    Change nearest{std::numeric_limits<double>::infinity()};
    const auto consider = [&](const Change& change) { nearest = change.leeway < nearest.leeway ? change : nearest; };
    for (std::size_t i = 0; i < stretch_count(); ++i) {
        if (const double radii = std::abs(nodes_[i].radius) + std::abs(nodes_[i + 1].radius); radii > 0)
            consider({tangent(frame, i).squared_length / (radii * radii) - run_out_share * run_out_share});
        if (i > 0) consider({wrap(frame, i, angles) - nodes_[i].least_wrap, Change::Kind::lift_off, i});
    }
    for (std::size_t i = 0; i < lifted_.size(); ++i) consider(approach_to(frame, i));
    return nearest;
}

/// Each group's spare rope is shared among its stretches by their lengths.
std::vector<double> RopeCourse::spread_spares(const Frame& frame, RoughAngles angles, double hauled) const {
    std::vector<double> spares;
    for (std::size_t i = 0; i < stretch_count(); ++i) {
        double length = 0;
        for (std::size_t k = first_of_group(i); k <= last_of_group(i); ++k) length += tangent(frame, k).length;
        spares.push_back(spare(frame, i, angles, hauled) * tangent(frame, i).length / length);
    }
    return spares;
}

// At either change the two stretches beside the pulley are in one line, so the rope's length stays as it is.
std::optional<RopeCourse> RopeCourse::next(const Frame& frame, RoughAngles angles, double hauled) const {
    const Change change = nearest_change(frame, angles);
    if (change.kind == Change::Kind::run_out) return std::nullopt;
    const auto index = static_cast<std::ptrdiff_t>(change.index);
    RopeCourse course = *this;
    course.first_angles_.assign(angles.begin(), angles.end());
    std::vector<double> gaps = spread_spares(frame, angles, hauled);
    if (change.kind == Change::Kind::other_side) {
        course.lifted_[index].radius *= -1;
    } else if (change.kind == Change::Kind::lift_off) {
        course.lifted_.push_back(nodes_[index]);
        course.lifted_.back().least_wrap = 0;
        course.nodes_.erase(course.nodes_.begin() + index);
        course.first_angles_.erase(course.first_angles_.begin() + index);
        gaps[index - 1] += gaps[index];
        gaps.erase(gaps.begin() + index);
    } else {
        const auto split = static_cast<std::ptrdiff_t>(stretch_past(lifted_[index]));
        course.nodes_.insert(course.nodes_.begin() + split + 1, lifted_[index]);
        course.lifted_.erase(course.lifted_.begin() + index);
        course.first_angles_.insert(course.first_angles_.begin() + split, angles[split]);
        const double of_first = gaps[split] * course.tangent(frame, split).length / tangent(frame, split).length;
        gaps[split] -= of_first;
        gaps.insert(gaps.begin() + split, of_first);
    }
    gaps.front() += hauled;
    course.settle(frame, gaps);
    return course;
}

}  // namespace spinlab::mechanism
