#pragma once

// How parts write their rows and forces into the engine's equations.

#include "engine/model/model.hpp"
#include "scenes/mechanisms/assembly/frame.hpp"
#include "scenes/mechanisms/assembly/motor.hpp"

namespace spinlab::mechanism {

/// Where a body's velocities stand among the model's: x, then y, then its spin unless it is a point.
struct BodyColumns {
    int first = -1;
    bool turns = false;
};
using ColumnMap = std::array<BodyColumns, max_bodies + 1>;

/// Adds a part's rows to a structure. They must later be written in the same order.
class RowDeclarer {
public:
    explicit RowDeclarer(Structure& structure) : structure_(structure) {}

    /// The rows that follow belong to this part.
    void begin(std::string_view part) { part_ = part; }
    [[nodiscard]] int next_row() const { return next_row_; }
    int constraint(Constraint details = {}) {
        details.part = part_;
        details.row = next_row_;
        structure_.constraints.push_back(details);
        return next_row_++;
    }
    void friction(Friction details) {
        details.part = part_;
        details.row = next_row_++;
        structure_.frictions.push_back(details);
    }

private:
    Structure& structure_;
    std::string_view part_;
    int next_row_ = 0;
};

class RowWriter {
public:
    RowWriter(BasicEquations<Large>& equations, const ColumnMap& columns) : equations_(equations), columns_(columns) {}

    /// The row that is being written moves with this body's point at `arm` along `direction`, and with its spin.
    [[gnu::always_inline]] void add(int body, const Vector2& arm, const Vector2& direction, double per_spin = 0) {
        const auto [first, turns] = columns_[body];
        if (first < 0) return;
        if (turns)
            equations_.rows.add<3>({first, first + 1, first + 2},
                                   {direction.x(), direction.y(), cross(arm, direction) + per_spin});
        else
            equations_.rows.add<2>({first, first + 1}, {direction.x(), direction.y()});
    }
    /// The same along the room's x or y, which leaves the other out of the row.
    [[gnu::always_inline]] void add_along_axis(int body, const Vector2& arm, int axis, double sign) {
        const auto [first, turns] = columns_[body];
        if (turns)
            equations_.rows.add<2>({first + axis, first + 2}, {sign, sign * (axis == 0 ? -arm.y() : arm.x())});
        else if (first >= 0)
            equations_.rows.add<1>({first + axis}, {sign});
    }
    void add_spin(int body, double per_spin) {
        if (columns_[body].turns) equations_.rows.add<1>({columns_[body].first + 2}, {per_spin});
    }
    /// A motor's `travel` is taken off the row.
    void end_row(double gap, double bias, const Travel& travel = {}) {
        const int row = equations_.rows.count();
        equations_.gap[row] = gap - travel.value;
        equations_.carried[row] = -travel.rate;
        equations_.bias[row] = bias - travel.acceleration;
        equations_.rows.end_row();
    }

    /// A force that has a potential, or is a damper's.
    void apply(int body, const Vector2& arm, const Vector2& force, double torque = 0) {
        add_to(equations_.force, body, arm, force, torque);
    }
    /// A force that does work.
    void drive(int body, const Vector2& arm, const Vector2& force, double torque = 0) {
        apply(body, arm, force, torque);
        add_to(equations_.drive, body, arm, force, torque);
    }
    void dissipate(double power) { equations_.damping_power += power; }
    void set_coefficients(int friction, double kinetic, double holding, double preload = 1) {
        equations_.coefficients[friction] = {kinetic, std::max(kinetic, holding), preload};
    }
    void set_position_rate(int position, double rate) { equations_.position_rate[position] = rate; }

private:
    void add_to(Eigen::VectorXd& forces, int body, const Vector2& arm, const Vector2& force, double torque) const {
        const auto [first, turns] = columns_[body];
        if (first < 0) return;
        forces.segment<2>(first) += force;
        if (turns) forces[first + 2] += cross(arm, force) + torque;
    }

    BasicEquations<Large>& equations_;
    const ColumnMap& columns_;
};

// A point c of the body A slides over a surface of the body B, whose normal is n and whose tangent t is n turned left.
// With arms r from each centre to c, it moves over B at
//
//     w = ċ − v_B − ω_B × r_B,    ċ = v_A + ω_A × r_A,
//
// and the part of ẇ that no acceleration gives is β = −ω_A² r_A − ω_B × (ċ − v_B). The normal turns at
// Ω = ω_B + κ t·w. So the gap has the rate n·w and the bias n·β + Ω t·w. If c is the centre of a circle of radius ρ,
// its rim slips at t·w − ρ (ω_A − ω_B), with the bias t·β − Ω n·w. If c is the place at which a crest of A
// touches an edge, it wanders along that crest, whose radius ρ takes ρ (ω_A − ω_B)² off the gap's bias.
class Sliding {
public:
    Sliding(const Frame& frame, int body, int under, const Vector2& point, const Vector2& normal, double curvature = 0,
            double crest_radius = 0)
        : body_(body),
          under_(under),
          arm_(point - frame[body].centre),
          under_arm_(point - frame[under].centre),
          normal_(normal),
          spin_(frame[body].spin - frame[under].spin) {
        const Pose& a = frame[body];
        const Pose& b = frame[under];
        const Vector2 velocity = a.velocity_at(point);
        velocity_ = velocity - b.velocity_at(point);
        known_ = -a.spin * a.spin * arm_ - b.spin * left_of(velocity - b.velocity);
        if (crest_radius > 0) known_ -= crest_radius * spin_ * spin_ * normal;
        turning_ = b.spin + curvature * tangent().dot(velocity_);
    }

    [[nodiscard]] Vector2 tangent() const { return left_of(normal_); }
    [[nodiscard]] double gap_rate() const { return normal_.dot(velocity_); }
    [[nodiscard]] double slip(double radius) const { return tangent().dot(velocity_) - radius * spin_; }

    void write_normal(RowWriter& rows, double gap) const {
        rows.add(body_, arm_, normal_);
        rows.add(under_, under_arm_, -normal_);
        rows.end_row(gap, normal_.dot(known_) + turning_ * tangent().dot(velocity_));
    }
    void write_slip(RowWriter& rows, double radius, double gap = 0, const Travel& travel = {}) const {
        rows.add(body_, arm_, tangent(), -radius);
        rows.add(under_, under_arm_, -tangent(), radius);
        rows.end_row(gap, tangent().dot(known_) - turning_ * normal_.dot(velocity_), travel);
    }

private:
    int body_;
    int under_;
    Vector2 arm_;
    Vector2 under_arm_;
    Vector2 normal_;
    double spin_;
    Vector2 velocity_;
    Vector2 known_;
    double turning_ = 0;
};

/// Two rows, for x and y, that keep two anchors together.
inline void write_coincidence(RowWriter& rows, const Frame& frame, const Anchor& first, const Anchor& second) {
    const Vector2 arm = first.arm(frame);
    const Vector2 other_arm = second.arm(frame);
    const Pose& a = frame[first.body];
    const Pose& b = frame[second.body];
    const Vector2 gap = (a.centre - b.centre) + (arm - other_arm);
    const Vector2 bias = b.spin * b.spin * other_arm - a.spin * a.spin * arm;
    rows.add_along_axis(first.body, arm, 0, 1);
    rows.add_along_axis(second.body, other_arm, 0, -1);
    rows.end_row(gap.x(), bias.x());
    rows.add_along_axis(first.body, arm, 1, 1);
    rows.add_along_axis(second.body, other_arm, 1, -1);
    rows.end_row(gap.y(), bias.y());
}

/// A row along which the first body turns against the second.
inline void write_turning(RowWriter& rows, int first, int second, double gap = 0, const Travel& travel = {}) {
    rows.add_spin(first, 1);
    rows.add_spin(second, -1);
    rows.end_row(gap, 0, travel);
}

}  // namespace spinlab::mechanism
