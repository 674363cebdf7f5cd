#pragma once

// What a scene tells the engine. With positions q and velocities u,
//
//     q' = position_rate,      M u' = force + Jᵀ λ,
//
// where each row of J is one direction in which a constraint or a friction can act, and λ is the force along it.
// A row moves at J u + carried, and that rate changes at J u' + bias.

#include <optional>
#include <string_view>
#include <vector>

#include "engine/dynamics/events.hpp"
#include "engine/numerics/vectors.hpp"

namespace spinlab {

inline constexpr int max_frictions = 3;
inline constexpr int max_terminal_events = 2;

struct State {
    Vector q = Vector::Zero();
    Vector u = Vector::Zero();
    double heat = 0;
    double work = 0;

    [[nodiscard]] static State unpack(const PackedState& packed) {
        return {packed.head<capacity>(), packed.segment<capacity>(capacity), packed[2 * capacity],
                packed[2 * capacity + 1]};
    }
    [[nodiscard]] PackedState pack() const {
        PackedState packed;
        packed.head<capacity>() = q;
        packed.segment<capacity>(capacity) = u;
        packed.tail<2>() = Vector2(heat, work);
        return packed;
    }
};

struct Coordinate {
    double start = 0;
    /// A typical size, above zero. Errors and ties are judged against it.
    double size = 1;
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
};

/// Coulomb friction along one row, or in the plane of two. A planar one must meet the same inertia in every direction,
/// as it does on a ball.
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
};

struct NamedEvent {
    std::string_view part;
    std::string_view event;
};

/// What stays the same throughout a run.
struct Structure {
    std::vector<Coordinate> positions;
    std::vector<Coordinate> velocities;
    /// A typical length, against which gaps are judged.
    double length = 1;
    std::vector<Constraint> constraints;
    std::vector<Friction> frictions;
    /// Each ends the run when its `terminal_gap`, such as the distance to a finishing line, falls to zero.
    std::vector<NamedEvent> terminal_events;
    /// Reported when every friction has come to hold.
    NamedEvent on_rest;
    /// The motion passes close to an unstable steady one, so it is held to the model's first integrals.
    bool near_separatrix = false;
};

/// The mechanics at one state. The same object comes back each time, so entries that are always zero need no writing.
struct Equations {
    Matrix mass = Matrix::Zero();
    RowMatrix rows = RowMatrix::Zero();
    Vector force = Vector::Zero();
    /// Linear in the velocities.
    Vector position_rate = Vector::Zero();
    Vector gap = Vector::Zero();
    /// The part of a row's rate that comes from a driven surface.
    Vector carried = Vector::Zero();
    Vector bias = Vector::Zero();
    Eigen::Matrix<double, max_terminal_events, 1> terminal_gap = Eigen::Matrix<double, max_terminal_events, 1>::Zero();
    /// The part of `force` that has no potential, and so puts work in.
    Vector drive = Vector::Zero();
};

class Model {
public:
    virtual ~Model() = default;
    [[nodiscard]] virtual Structure structure() const = 0;
    virtual void evaluate(const State& state, Equations& equations) const = 0;
    /// How far a state has strayed from up to two constants of the motion, each as a share of the terms that make it
    /// up. It is asked only `near_separatrix`; see first_integrals.hpp.
    [[nodiscard]] virtual Vector2 drift(const State& /*state*/) const { return Vector2::Zero(); }
};

}  // namespace spinlab
