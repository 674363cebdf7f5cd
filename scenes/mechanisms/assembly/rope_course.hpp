#pragma once

// The way that a rope takes: the places that it passes now, with a straight stretch from each to the next.
//
// Let a stretch run at the angle φ, with the length ℓ, between two circles that have the signed radii ρ and have turned
// by θ. Each circle has given up ρ (φ − θ) of rope to the far side of it, so what rope is left to spare is
//
//     gap = constant + ρ₂ (φ − θ₂) − ρ₁ (φ − θ₁) − ℓ.

#include <numbers>
#include <optional>
#include <span>
#include <vector>

#include "engine/numerics/trigonometry.hpp"
#include "scenes/mechanisms/assembly/frame.hpp"
#include "scenes/mechanisms/geometry/tangent.hpp"

namespace spinlab::mechanism {

/// A place on a rope's path.
struct RopeNode {
    Anchor centre;
    /// Positive if the rope goes round it counter-clockwise, or would do so from the side that it is on now.
    double radius = 0;
    /// A hand pulls the rope through here, at an end. With a `heading`, it has no place but pulls that way.
    bool is_hand = false;
    std::optional<Vector2> heading;
    /// The rope can slip on this disc, with these coefficients.
    bool slips = false;
    double mu = 0;
    double mu_s = 0;
    /// The whole turns that it makes round this disc at the start.
    int laps = 0;
    /// Its number in the path.
    std::size_t entry = 0;
    /// It is a pulley with no inertia and no other torque.
    bool is_light = false;
    /// The angle of wrap at which the rope lifts off it.
    double least_wrap = 0;
};

/// How far a hand with a heading is drawn from the rope's last disc or end, if its largest body has this reach.
[[nodiscard]] inline double arm_length_for(double reach) { return reach > 0 ? 3 * reach : 0.3; }

/// Where such a hand is, beyond a node with this centre and radius.
[[nodiscard]] inline Vector2 hand_beyond(const Vector2& centre, double radius, const Vector2& heading, bool is_first,
                                         double length) {
    return centre + (is_first ? radius : -radius) * left_of(heading) + length * heading;
}

class RopeCourse {
public:
    /// For each stretch, an angle that is near enough to the true one to count its whole turns.
    using RoughAngles = std::span<const double>;

    RopeCourse() = default;
    /// Each stretch has `slack` to spare.
    RopeCourse(std::vector<RopeNode> path, const Frame& frame, double slack, double arm_length);

    [[nodiscard]] std::size_t stretch_count() const { return nodes_.size() - 1; }
    [[nodiscard]] const RopeNode& node(std::size_t i) const { return nodes_[i]; }
    /// The pulleys of its path that it does not touch.
    [[nodiscard]] const std::vector<RopeNode>& lifted() const { return lifted_; }
    [[nodiscard]] const std::vector<double>& first_angles() const { return first_angles_; }

    /// A light pulley or a disc that it slips on passes any slack on, so the stretches on both its sides form a group.
    [[nodiscard]] bool passes_on(std::size_t node) const { return nodes_[node].is_light || nodes_[node].slips; }
    [[nodiscard]] std::size_t first_of_group(std::size_t i) const { return passes_on(i) ? first_of_group(i - 1) : i; }
    [[nodiscard]] std::size_t last_of_group(std::size_t i) const { return passes_on(i + 1) ? last_of_group(i + 1) : i; }
    /// A hand keeps its group taut.
    [[nodiscard]] bool is_pulled(std::size_t i) const {
        return nodes_[first_of_group(i)].is_hand || nodes_[last_of_group(i) + 1].is_hand;
    }
    [[nodiscard]] bool has_heading(std::size_t i) const { return nodes_[i].heading || nodes_[i + 1].heading; }

    [[nodiscard]] Tangent tangent(const Frame& frame, std::size_t i) const {
        return {place_of(frame, i), nodes_[i].radius, place_of(frame, i + 1), nodes_[i + 1].radius};
    }
    /// `stretch` is the tangent of stretch `i`. What a motor has hauled in is not yet taken off.
    [[nodiscard]] double gap(const Frame& frame, const Tangent& stretch, std::size_t i, RoughAngles angles) const {
        const RopeNode& from = nodes_[i];
        const RopeNode& to = nodes_[i + 1];
        const double swung = to.radius == from.radius ? 0 : (to.radius - from.radius) * angle_near(stretch, angles[i]);
        return constants_[i] + swung - stretch.length - to.radius * frame[to.centre.body].angle +
               from.radius * frame[from.centre.body].angle;
    }
    /// What the group of stretch `i` has to spare, when a motor has `hauled` this much in.
    [[nodiscard]] double spare(const Frame& frame, std::size_t i, RoughAngles angles, double hauled) const;
    /// The angle through which it goes round a pulley.
    [[nodiscard]] double wrap(const Frame& frame, std::size_t node, RoughAngles angles) const;

    /// Falls to zero where a stretch runs out, or the rope lifts off a pulley or comes back to it.
    [[nodiscard]] double leeway(const Frame& frame, RoughAngles angles) const {
        return nearest_change(frame, angles).leeway;
    }
    /// The course from that instant on. Nothing if the rope has run out.
    [[nodiscard]] std::optional<RopeCourse> next(const Frame& frame, RoughAngles angles, double hauled) const;

    /// A stretch that is shorter than this share of its radii has run out.
    static constexpr double run_out_share = 1e-3;

private:
    struct Change {
        enum class Kind : std::uint8_t { run_out, lift_off, landing, other_side };

        double leeway = 0;
        Kind kind = Kind::run_out;
        /// Of the node that it lifts off, or else among the lifted ones.
        std::size_t index = 0;
    };

    [[nodiscard]] static double angle_near(const Tangent& stretch, double rough) {
        constexpr double turn = 2 * std::numbers::pi;
        const double angle = arctangent(stretch.direction.y(), stretch.direction.x());
        return angle + turn * std::round((rough - angle) / turn);
    }

    [[nodiscard]] Vector2 place_of(const Frame& frame, std::size_t node) const {
        return nodes_[node].heading ? place_of_hand(frame, node) : nodes_[node].centre.place(frame);
    }
    [[nodiscard]] Vector2 place_of_hand(const Frame& frame, std::size_t node) const;
    [[nodiscard]] Change nearest_change(const Frame& frame, RoughAngles angles) const;
    [[nodiscard]] Change approach_to(const Frame& frame, std::size_t lifted) const;
    [[nodiscard]] std::size_t stretch_past(const RopeNode& lifted) const;
    [[nodiscard]] std::vector<double> spread_spares(const Frame& frame, RoughAngles angles, double hauled) const;
    /// Makes the nodes and the first angles into a course whose stretches have these gaps.
    void settle(const Frame& frame, std::span<const double> gaps);

    std::vector<RopeNode> nodes_;
    std::vector<RopeNode> lifted_;
    std::vector<double> constants_;
    std::vector<double> first_angles_;
    double arm_length_ = 0;
};

}  // namespace spinlab::mechanism
