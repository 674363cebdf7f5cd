#pragma once

#include "engine/dynamics/mode.hpp"

namespace spinlab {

struct Solution : Response {
    /// For each slipping friction, the direction that it acts against.
    std::array<Vector2, max_frictions> direction{Vector2::Zero(), Vector2::Zero(), Vector2::Zero()};
    /// For each slipping friction, the coefficient with which it acts.
    std::array<double, max_frictions> coefficient{};
};

/// How a slip u changes: u' = push − braking · direction.
struct SlipBalance {
    Vector2 push;
    double braking;
};

/// A model at one state, and its accelerations and forces in any mode. Impacts and projections are the same problem
/// with other right-hand sides.
class Dynamics {
public:
    Dynamics(const Model& model, const Structure& structure);

    void move_to(const State& state);
    /// False if the mode has no unique solution.
    [[nodiscard]] bool solve(const Mode& mode, const Vector& force, const Vector& bias);
    [[nodiscard]] bool solve(const Mode& mode) { return solve(mode, equations_.force, equations_.bias); }
    /// Gives frictions that follow each other's push the directions to start from. The last solve is then of no mode.
    void aim(Mode& mode, const Vector& force, const Vector& bias);
    /// The rate of the whole state; not a number where the mode has no solution.
    void derivative(const Mode& mode, const PackedState& state, PackedState& rate);
    /// Removes what rounding has left of the gaps and rates that the mode holds at zero, and of the gaps of `touching`.
    void project(const Mode& mode, RowSet touching = {});
    /// Removes the part of a planar slip that lies across the direction of the last solve, by an impulse of that
    /// friction.
    void stop_sideways_slip(int friction);

    [[nodiscard]] const Structure& structure() const { return structure_; }
    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] const Equations& equations() const { return equations_; }
    /// How fast each row moves.
    [[nodiscard]] const Vector& rates() const { return rates_; }
    /// A typical rate of this row, for judging what counts as none.
    [[nodiscard]] double rate_size(int row) const;
    [[nodiscard]] RowSet held_rows(const Mode& mode) const;

    /// Whether, in some solve at this state, friction has dug a contact in about as hard as its load can push back.
    [[nodiscard]] bool jams() const { return jams_; }

    // These speak of the last solve.
    [[nodiscard]] const Solution& solution() const { return solution_; }
    [[nodiscard]] Vector force_noise(const Vector& force) const;
    [[nodiscard]] SlipBalance slip_balance(int friction, const Vector& bias);
    /// The heat and the work that these forces make in a second, or these impulses at once, at the given row rates.
    [[nodiscard]] Vector2 heat_and_work(RowSet rows, const Vector& rates) const;

private:
    [[nodiscard]] bool add_slipping_friction(const Mode& mode, const Response& frictionless);
    [[nodiscard]] bool follow_pushes(const Mode& mode, const Response& frictionless, const Vector& bias, bool may_hold);

    const Model& model_;
    const Structure& structure_;
    int friction_count_;
    int row_count_ = 0;
    Vector velocity_sizes_ = Vector::Zero();
    State state_;
    Equations equations_;
    Vector rates_ = Vector::Zero();
    ConstrainedSystem system_;
    Solution solution_;
    bool jams_ = false;
};

}  // namespace spinlab
