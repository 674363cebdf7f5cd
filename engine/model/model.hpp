#pragma once

// What a scene tells the engine. With positions q and velocities u,
//
//     q' = position_rate,      M u' = force + Jᵀ λ,
//
// where each row of J is one direction in which a constraint or a friction can act, and λ is the force along it.
// A row moves at J u + carried, and that rate changes at J u' + bias.

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/model/events.hpp"
#include "engine/model/sizes.hpp"
#include "engine/numerics/sparse_rows.hpp"

namespace spinlab {

template <typename Size>
struct BasicState {
    using Packed = typename Size::Packed;

    typename Size::Vector q = zero_or_empty<typename Size::Vector>();
    typename Size::Vector u = zero_or_empty<typename Size::Vector>();
    double heat = 0;
    double work = 0;

    /// Takes the values of a state that was packed with the same lengths.
    void unpack(const Packed& packed) {
        copy_into(q, packed.data());
        copy_into(u, packed.data() + q.size());
        heat = packed[q.size() + u.size()];
        work = packed[q.size() + u.size() + 1];
    }
    [[nodiscard]] Packed pack() const {
        Packed packed = Packed::Zero(packed_length(q.size() + u.size() + 2));
        packed.template segment<Size::Vector::SizeAtCompileTime>(0, q.size()) = q;
        packed.template segment<Size::Vector::SizeAtCompileTime>(q.size(), u.size()) = u;
        packed.template segment<2>(q.size() + u.size()) = Vector2(heat, work);
        return packed;
    }
};
using State = BasicState<Small>;

[[nodiscard]] inline State unpacked(const PackedState& packed) {
    State state;
    state.unpack(packed);
    return state;
}

struct Coordinate {
    double start = 0;
    /// A typical size, above zero. Errors and ties are judged against it.
    double size = 1;
    /// Of a massless velocity: taut ropes would pull it back, so it need not be determined as long as nothing pushes
    /// it.
    bool is_tethered = false;
};

/// A row whose gap is kept at zero or, if it is one-sided, at zero or more. Events with no name are not reported.
struct Constraint {
    std::string_view part;
    int row = 0;
    /// A floor can only push and a string only pull; a pin does both.
    bool one_sided = false;
    double restitution = 0;
    std::string_view on_land;
    std::string_view on_bounce;
    std::string_view on_leave;
    /// Rows with the same number are points of one pair of bodies, and take an impact together.
    std::optional<int> pair;
    /// The row of its friction, if that never slips.
    std::optional<int> grip_row;
};

/// Coulomb friction along one row, or in the plane of two rows that are at right angles and have the same scale.
struct Friction {
    std::string_view part;
    int row = 0;
    bool planar = false;
    /// The constraint row whose force the coefficients multiply. With none, they are the force or torque itself.
    std::optional<int> load_row;
    double kinetic = 0;
    double holding = 0;
    std::string_view on_slip;
    std::string_view on_hold;
    /// What the contact named `part` is said to do while this holds. `free` if this does not decide a contact's regime.
    Regime holds_as = Regime::free;
    /// The load may press from either side, as a guide's does.
    bool two_sided = false;
    /// It holds with any load, and an impact ends its slip even with none. Its coefficients are then only large ones,
    /// for the methods that are approximate.
    bool never_slips = false;
    /// A rope's friction on a disc is loaded by the mean of the tensions on both sides. So half of its own force adds
    /// to its load, and so do the forces of the rope's earlier wraps. Their rows stand before its own, from this one
    /// on.
    std::optional<int> first_wrap;
};

/// Those of a friction at one state.
struct Coefficients {
    double kinetic = 0;
    double holding = 0;
    /// What stands in for the load of a friction that has no row for it.
    double preload = 1;
};

struct NamedEvent {
    std::string_view part;
    std::string_view event;
};

/// What stays the same throughout a run.
struct Structure {
    std::vector<Coordinate> positions;
    std::vector<Coordinate> velocities;
    /// By velocity: the diagonal of a large model's mass matrix.
    Eigen::VectorXd masses;
    /// A typical length, against which gaps are judged.
    double length = 1;
    std::vector<Constraint> constraints;
    std::vector<Friction> frictions;
    /// Each ends the run when its `terminal_gap`, such as the distance to a finishing line, falls to zero.
    std::vector<NamedEvent> terminal_events;
    /// Times at which a motor starts or stops, in order. A step ends at each, so that none can pass over its work.
    std::vector<double> switching_times;
    /// Reported when every friction has come to hold.
    NamedEvent on_rest;
    /// The motion passes close to an unstable steady one, so it is held to the model's first integrals.
    bool near_separatrix = false;
    /// A small model's mass matrix is diagonal and its rows keep changing, so a `RangeSpaceSystem` is worth trying.
    bool has_turning_rows = false;
    /// The slowest perfectly elastic rebound that is more than rounding, as a share of its row's typical rate.
    double least_elastic_rebound = 0;
    /// At the start, a gap up to this is closed, unless it is opening.
    double start_gap = 0;
    /// The direction, 1 or −1, in which a slip is tried first. A mirror image of the model should state the other.
    double handedness = 1;

    [[nodiscard]] double typical_time() const { return length / velocities.front().size; }
    [[nodiscard]] int row_count() const {
        int count = 0;
        for (const Constraint& constraint : constraints) count = std::max(count, constraint.row + 1);
        for (const Friction& friction : frictions) count = std::max(count, friction.row + (friction.planar ? 2 : 1));
        return count;
    }
    /// The starting values or the typical sizes, as a state.
    template <typename Size>
    [[nodiscard]] BasicState<Size> gather(double Coordinate::*field, double unused = 0) const {
        BasicState<Size> state{Size::Vector::Constant(Size::room_for(positions.size()), unused),
                               Size::Vector::Constant(Size::room_for(velocities.size()), unused)};
        for (int j = 0; const Coordinate& position : positions) state.q[j++] = position.*field;
        for (int j = 0; const Coordinate& velocity : velocities) state.u[j++] = velocity.*field;
        return state;
    }
};

/// The matrices of a small model.
struct DenseMatrices {
    Matrix mass = Matrix::Zero();
    RowMatrix rows = RowMatrix::Zero();

    [[nodiscard]] Vector inertias() const { return mass.diagonal(); }
    [[nodiscard]] double along_row(int row, const Vector& vector) const { return rows.row(row).dot(vector); }
    [[nodiscard]] double terms_along_row(int row, const Vector& vector) const {
        return rows.row(row).cwiseAbs().dot(vector.cwiseAbs());
    }
};

/// Those of a large one. Its masses are the structure's, and each row has the same columns at every state.
struct SparseMatrices {
    Eigen::VectorXd mass;
    SparseRows rows;
    /// By friction. They start as the structure states them, and a model may change them with its state.
    std::vector<Coefficients> coefficients;

    [[nodiscard]] const Eigen::VectorXd& inertias() const { return mass; }
    [[nodiscard]] double along_row(int row, const Eigen::VectorXd& vector) const { return rows.dot(row, vector); }
    [[nodiscard]] double terms_along_row(int row, const Eigen::VectorXd& vector) const {
        return rows.terms(row, vector);
    }
};

/// The mechanics at one state. The same object comes back each time, so entries that are always zero need no writing.
template <typename Size>
struct BasicEquations : std::conditional_t<Size::is_fixed, DenseMatrices, SparseMatrices> {
    using Values = typename Size::Vector;
    using ByRow = typename Size::ByRow;

    BasicEquations() = default;
    explicit BasicEquations(const Structure& structure) {
        if constexpr (!Size::is_fixed) {
            this->mass = structure.masses;
            force = drive = Values::Zero(std::ssize(structure.velocities));
            position_rate = Values::Zero(std::ssize(structure.positions));
            gap = carried = bias = Values::Zero(structure.row_count());
            this->coefficients.reserve(structure.frictions.size());
            for (const Friction& each : structure.frictions) this->coefficients.push_back({each.kinetic, each.holding});
        }
    }

    Values force = zero_or_empty<Values>();
    /// Linear in the velocities, but for a constant: a position whose rate is 1 is a clock.
    Values position_rate = zero_or_empty<Values>();
    ByRow gap = zero_or_empty<ByRow>();
    /// The part of a row's rate that comes from a driven surface or a motor.
    ByRow carried = zero_or_empty<ByRow>();
    ByRow bias = zero_or_empty<ByRow>();
    Eigen::Matrix<double, max_terminal_events, 1> terminal_gap = Eigen::Matrix<double, max_terminal_events, 1>::Zero();
    /// The part of `force` that has no potential, and so puts work in.
    Values drive = zero_or_empty<Values>();
    /// The power that the dampers among the forces turn into heat.
    double damping_power = 0;
};
using Equations = BasicEquations<Small>;

template <typename Size>
class BasicModel {
public:
    virtual ~BasicModel() = default;
    [[nodiscard]] virtual Structure structure() const = 0;
    virtual void evaluate(const BasicState<Size>& state, BasicEquations<Size>& equations) const = 0;
    /// How far a state has strayed from up to two constants of the motion, each as a share of the terms that make it
    /// up. It is asked only `near_separatrix`; see first_integrals.hpp.
    [[nodiscard]] virtual Vector2 drift(const BasicState<Size>& /*state*/) const { return Vector2::Zero(); }
};
using Model = BasicModel<Small>;

/// Accelerations, and the forces along the rows.
template <typename Size>
struct BasicResponse {
    typename Size::Vector acceleration = zero_or_empty<typename Size::Vector>();
    typename Size::ByRow force = zero_or_empty<typename Size::ByRow>();
};
using Response = BasicResponse<Small>;
using RowSet = Small::RowSet;

}  // namespace spinlab
