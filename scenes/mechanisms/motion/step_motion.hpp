#pragma once

#include "scenes/mechanisms/motion/leg_model.hpp"

namespace spinlab::mechanism {

/// Bounds on the first two derivatives of one entry of a step. With m = s (1 − s), its polynomial is
/// c₀ + c₁ s + m (c₂ + c₃ s) + m² (c₄ + c₅ s) + m³ (c₆ + c₇ s), and no term's derivatives exceed the factors here.
struct Bounds {
    double rate = 0;
    double acceleration = 0;

    /// Of the entry `index`, less the entry `other` if there is one.
    [[nodiscard]] static Bounds of(const LegStep& step, int index, int other = -1) {
        constexpr std::array<double, dense_term_count> per_acceleration{0, 0, 2, 4, 2, 2, 1, 1};
        Bounds sum;
        for (int term = 1; term < dense_term_count; ++term) {
            const double size = std::abs(step.terms[term][index] - (other < 0 ? 0 : step.terms[term][other]));
            sum.rate += size;
            sum.acceleration += per_acceleration[term] * size;
        }
        return {sum.rate / step.length, sum.acceleration / step.length / step.length};
    }
};

/// The bodies of a model within one of its steps.
class StepMotion {
public:
    StepMotion(const LegModel& model, const LegStep& step) : model_(model), step_(step) {}

    [[nodiscard]] const LegModel& model() const { return model_; }
    [[nodiscard]] double length() const { return step_.length; }

    [[nodiscard]] Vector2 centre(int body, double offset) const {
        return body == room ? Vector2::Zero() : step_.part_at<2>(model_.columns_of(body).first, offset);
    }
    /// Of its outline, which need not be turned if it is a circle about the centre of mass.
    [[nodiscard]] Placement placement(const Solid& solid, double offset) const {
        return Placement::of(
            centre(solid.body, offset),
            solid.turns_outline() ? step_.part_at<1>(model_.columns_of(solid.body).first + 2, offset)[0] : 0);
    }
    [[nodiscard]] Proximity proximity(const Meeting& meeting, double offset) const {
        return meeting.at(placement(meeting.vertex_solid, offset), placement(meeting.solid, offset));
    }
    [[nodiscard]] BasicState<Large> state(double offset, BasicState<Large> like) const {
        like.unpack(step_.at(offset));
        return like;
    }

    [[nodiscard]] Bounds turning(const Solid& solid) const {
        return solid.turns_outline() ? Bounds::of(step_, model_.columns_of(solid.body).first + 2) : Bounds();
    }
    /// The most that a body's centre accelerates against another's, or against the room.
    [[nodiscard]] double acceleration(int body, int other) const {
        if (body == room) std::swap(body, other);
        const int first = model_.columns_of(body).first;
        const int second = model_.columns_of(other).first;
        return Bounds::of(step_, first, second).acceleration +
               Bounds::of(step_, first + 1, second < 0 ? -1 : second + 1).acceleration;
    }

private:
    const LegModel& model_;
    const LegStep& step_;
};

}  // namespace spinlab::mechanism
