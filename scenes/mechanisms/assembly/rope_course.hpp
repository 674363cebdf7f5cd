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
    /// Of the hand that pulls the rope through here, at an end.
    std::optional<double> pull;
    /// Its number in the path.
    std::size_t entry = 0;
    /// It is a pulley with no inertia and no other torque.
    bool is_light = false;
    /// The angle of wrap at which the rope lifts off it.
    double least_wrap = 0;
};

class RopeCourse {
public:
    /// For each stretch, an angle that is near enough to the true one to count its whole turns.
    using RoughAngles = std::span<const double>;

    RopeCourse() = default;
    /// It goes less than once round each pulley. Each stretch has `slack` to spare.
    RopeCourse(std::vector<RopeNode> path, const Frame& frame, double slack);

    [[nodiscard]] std::size_t stretch_count() const { return nodes_.size() - 1; }
    [[nodiscard]] const RopeNode& node(std::size_t i) const { return nodes_[i]; }
    /// The pulleys of its path that it does not touch.
    [[nodiscard]] const std::vector<RopeNode>& lifted() const { return lifted_; }
    [[nodiscard]] const std::vector<double>& first_angles() const { return first_angles_; }

    /// A hand keeps its own stretch taut, and through light pulleys those beyond it.
    [[nodiscard]] bool is_kept_taut(std::size_t i) const { return i < first_free_ || i >= end_of_free_; }
    /// An idle pulley is a light one that passes any slack on, so that the stretches on both its sides count as one.
    [[nodiscard]] bool is_idle(std::size_t node) const { return nodes_[node].is_light && !is_kept_taut(node); }
    /// The ends of the group of stretches that count as one with this.
    [[nodiscard]] std::size_t first_of_group(std::size_t i) const { return is_idle(i) ? first_of_group(i - 1) : i; }
    [[nodiscard]] std::size_t last_of_group(std::size_t i) const { return is_idle(i + 1) ? last_of_group(i + 1) : i; }
    [[nodiscard]] std::optional<double> pull_in(std::size_t i) const {
        return nodes_[i].pull ? nodes_[i].pull : nodes_[i + 1].pull;
    }

    [[nodiscard]] Tangent tangent(const Frame& frame, std::size_t i) const {
        return {nodes_[i].centre.place(frame), nodes_[i].radius, nodes_[i + 1].centre.place(frame),
                nodes_[i + 1].radius};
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
    /// The stretches that are free to go slack.
    std::size_t first_free_ = 0;
    std::size_t end_of_free_ = 0;
};

}  // namespace spinlab::mechanism
