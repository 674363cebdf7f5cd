#pragma once

#include "engine/dynamics/constrained_system.hpp"
#include "engine/dynamics/slip_balance.hpp"
#include "engine/dynamics/sparse_system.hpp"
#include "engine/model/mode.hpp"

namespace spinlab {

template <typename Size>
struct Solution : BasicResponse<Size> {
    /// For each slipping friction, the direction that it acts against and the coefficient with which it acts.
    typename Size::template PerFriction<Vector2> direction;
    typename Size::template PerFriction<double> coefficient;
};

/// A model at one state, and its accelerations and forces in any mode. Impacts and projections are the same problem
/// with other right-hand sides.
template <typename Size>
class BasicDynamics {
public:
    using Vector = typename Size::Vector;
    using ByRow = typename Size::ByRow;
    using Packed = typename Size::Packed;
    using RowSet = typename Size::RowSet;
    using State = BasicState<Size>;
    using Mode = BasicMode<Size>;
    using Response = BasicResponse<Size>;
    using System = std::conditional_t<Size::is_fixed, ConstrainedSystem, SparseSystem>;

    BasicDynamics(const BasicModel<Size>& model, const Structure& structure);

    void move_to(const State& state);
    void move_to_packed(const Packed& state);
    /// False if the mode has no solution.
    [[nodiscard]] bool solve(const Mode& mode, const Vector& force, const ByRow& bias);
    [[nodiscard]] bool solve(const Mode& mode) { return solve(mode, equations_.force, equations_.bias); }
    /// Gives frictions that follow each other's push the directions to start from. The last solve is then of no mode.
    void aim(Mode& mode, const Vector& force, const ByRow& bias);
    /// The rate of the whole state; not a number where the mode has no solution. Its padding is left as it is.
    void derivative(const Mode& mode, const Packed& state, Packed& rate);
    /// Removes what rounding has left of the gaps and rates that the mode holds at zero, and of the gaps of `touching`.
    /// It gives the heat and the work that the forces would have made on the way, which it does not book.
    Vector2 project(const Mode& mode, const RowSet& touching = {});
    /// Removes the part of a planar slip that lies across the direction of the last solve, by an impulse of that
    /// friction.
    void stop_sideways_slip(int friction);
    /// For a state that obeys the constraints; see sparse_system.hpp.
    void review_redundancy();

    [[nodiscard]] const Structure& structure() const { return structure_; }
    [[nodiscard]] int row_count() const { return row_count_; }
    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] const State& typical_state() const { return sizes_; }
    [[nodiscard]] const BasicEquations<Size>& equations() const { return equations_; }
    [[nodiscard]] Coefficients coefficients(int friction) const {
        if constexpr (Size::is_fixed)
            return {structure_.frictions[friction].kinetic, structure_.frictions[friction].holding};
        else
            return equations_.coefficients[friction];
    }
    /// How fast each row moves.
    [[nodiscard]] const ByRow& rates() const {
        if (!are_rates_known_) find_rates();
        return rates_;
    }
    /// A typical rate of this row, for judging what counts as none.
    [[nodiscard]] double rate_size(int row) const;
    /// The same for a friction's slip.
    [[nodiscard]] double slip_size(int friction) const;
    [[nodiscard]] RowSet held_rows(const Mode& mode) const;

    /// Whether, in some solve at this state, friction has dug a contact in about as hard as its load can push back.
    [[nodiscard]] bool jams() const { return jams_; }

    // These speak of the last solve.
    [[nodiscard]] const Solution<Size>& solution() const { return solution_; }
    [[nodiscard]] const System& system() const { return system_; }
    /// False if something massless is free to move.
    [[nodiscard]] bool is_determined() const { return !undetermined_velocity(); }
    [[nodiscard]] std::optional<int> undetermined_velocity() const;
    /// Whether the held rows keep this one from moving.
    [[nodiscard]] bool is_locked(int row);
    /// Whether other forces on the redundant rows would change a slipping friction, and with it the motion.
    [[nodiscard]] bool leaves_motion_open();
    /// How each row's rate changes.
    [[nodiscard]] ByRow row_changes(const ByRow& bias) const;
    [[nodiscard]] ByRow force_noise(const Vector& force) const;
    /// How large an acceleration of each row still counts as none.
    [[nodiscard]] ByRow acceleration_noise() const;
    [[nodiscard]] SlipBalance slip_balance(int friction, const ByRow& bias);
    /// The heat and the work that these forces make in a second, or these impulses at once, at the given row rates.
    [[nodiscard]] Vector2 heat_and_work(const ByRow& rates) const;

private:
    /// Over the frictions that slip.
    using Loads = std::conditional_t<Size::is_fixed, Eigen::Matrix<double, max_frictions, 1>, Eigen::VectorXd>;
    using Coupling = Eigen::Matrix<double, Loads::RowsAtCompileTime, Loads::RowsAtCompileTime>;

    void evaluate();
    [[nodiscard]] double rate_of(int row) const {
        return equations_.along_row(row, state_.u) + equations_.carried[row];
    }
    void find_rates() const;
    /// The heat and the work of one second.
    [[nodiscard]] Vector2 powers() const;
    /// How much a planar friction's load grows for a unit force along each of its rows.
    [[nodiscard]] Vector2 load_per_force(const Friction& friction);
    [[nodiscard]] bool add_slipping_friction();
    [[nodiscard]] bool follow_pushes(const Mode& mode, const ByRow& bias, bool may_hold);

    const BasicModel<Size>& model_;
    const Structure& structure_;
    int friction_count_;
    int row_count_;
    State sizes_;
    State state_;
    BasicEquations<Size> equations_;
    /// The stages of a step seldom need them.
    mutable ByRow rates_;
    mutable bool are_rates_known_ = false;
    System system_;
    Solution<Size> solution_;
    /// The last solve without the frictions that slip, and the numbers of those.
    Response frictionless_;
    typename Size::template PerFriction<int> slipping_;
    std::vector<int> slipping_rows_;
    int slipping_count_ = 0;
    // Room to work in, so that a solve allocates nothing.
    Loads loads_;
    Coupling balance_;
    bool jams_ = false;
};
using Dynamics = BasicDynamics<Small>;

}  // namespace spinlab
