#include "engine/dynamics/dynamics.hpp"

#include <Eigen/Geometry>
#include <Eigen/LU>
#include <algorithm>
#include <limits>

#include "engine/dynamics/tolerances.hpp"

namespace spinlab {
namespace {

Vector2 direction_or(const Vector2& vector, const Vector2& fallback) {
    const double length = vector.norm();
    return length > 0 ? Vector2(vector / length) : fallback;
}

bool follows_push(const FrictionMode& mode) { return mode.grip == Grip::slipping && mode.steering == Steering::push; }

}  // namespace

Dynamics::Dynamics(const Model& model, const Structure& structure)
    : model_(model),
      structure_(structure),
      friction_count_(static_cast<int>(structure.frictions.size())),
      system_(static_cast<int>(structure.velocities.size())) {
    for (const Constraint& constraint : structure.constraints) row_count_ = std::max(row_count_, constraint.row + 1);
    for (const Friction& friction : structure.frictions) {
        row_count_ = std::max(row_count_, friction.row + (friction.planar ? 2 : 1));
    }
    for (int j = 0; const Coordinate& velocity : structure.velocities) velocity_sizes_[j++] = velocity.size;
}

void Dynamics::move_to(const State& state) {
    state_ = state;
    jams_ = false;
    model_.evaluate(state_, equations_);
    for (int row = 0; row < row_count_; ++row) {
        rates_[row] = equations_.rows.row(row).dot(state_.u) + equations_.carried[row];
    }
}

double Dynamics::rate_size(int row) const {
    return equations_.rows.row(row).cwiseAbs().dot(state_.u.cwiseAbs() + velocity_sizes_) +
           std::abs(equations_.carried[row]);
}

RowSet Dynamics::held_rows(const Mode& mode) const {
    RowSet held = mode.closed;
    for (int i = 0; i < friction_count_; ++i) {
        const Friction& friction = structure_.frictions[i];
        if (mode.frictions[i].grip == Grip::holding) held |= RowSet(friction.planar ? 0b11 : 0b1) << friction.row;
    }
    return held;
}

bool Dynamics::solve(const Mode& mode, const Vector& force, const Vector& bias) {
    if (!system_.prepare(equations_, held_rows(mode))) return false;
    system_.solve(force, bias, solution_);

    bool slips = false;
    bool pushed = false;
    for (int i = 0; i < friction_count_; ++i) {
        const FrictionMode& friction = mode.frictions[i];
        if (friction.grip != Grip::slipping) continue;
        slips = true;
        pushed = pushed || follows_push(friction);
        const Friction& contact = structure_.frictions[i];
        solution_.coefficient[i] = friction.breaking_away ? contact.holding : contact.kinetic;
        solution_.direction[i] = friction.steering == Steering::slip
                                     ? direction_or(along(contact, rates_), friction.direction)
                                     : friction.direction;
    }
    if (!slips) return true;

    const Response frictionless = solution_;
    return add_slipping_friction(mode, frictionless) && (!pushed || follow_pushes(mode, frictionless, bias, false));
}

// The push on one friction includes the others' forces, so directions that follow it are settled in turns. False
// if they do not settle.
bool Dynamics::follow_pushes(const Mode& mode, const Response& frictionless, const Vector& bias, bool may_hold) {
    const int most_turns = may_hold ? 20'000 : 200;
    double change = 0;
    for (int turn = 0; turn < most_turns; ++turn) {
        change = 0;
        for (int i = 0; i < friction_count_; ++i) {
            if (!follows_push(mode.frictions[i])) continue;
            const auto [push, braking] = slip_balance(i, bias);
            const Vector2 direction = may_hold && push.norm() < braking ? Vector2(push / braking)
                                                                        : direction_or(push, solution_.direction[i]);
            change = std::max(change, (direction - solution_.direction[i]).norm());
            solution_.direction[i] = direction;
            if (!add_slipping_friction(mode, frictionless)) return false;
        }
        if (change < tolerance::settled) return true;
    }
    return change < tolerance::aligned;
}

// At full strength two frictions can settle into a false answer, in which each drives the other's slip backward. If
// each may also fall short of its limit, the problem is convex, and the turns find its one answer from any start.
void Dynamics::aim(Mode& mode, const Vector& force, const Vector& bias) {
    if (std::ranges::count_if(mode.frictions, follows_push) < 2 || !solve(mode, force, bias)) return;
    Response frictionless;
    system_.solve(force, bias, frictionless);
    // Even if they have not settled, these are the best directions to start from.
    std::ignore = follow_pushes(mode, frictionless, bias, true);
    for (int i = 0; i < friction_count_; ++i) {
        FrictionMode& friction = mode.frictions[i];
        if (follows_push(friction)) friction.direction = direction_or(solution_.direction[i], friction.direction);
    }
}

// Friction i adds N_i times a known response, and may thereby change the loads: N = N_frictionless + C N. Where
// det(1 − C) is not positive, friction digs a contact in harder than its load can push back (Painlevé's paradox).
bool Dynamics::add_slipping_friction(const Mode& mode, const Response& frictionless) {
    using Loads = Eigen::Matrix<double, max_frictions, 1>;
    using Coupling = Eigen::Matrix<double, max_frictions, max_frictions>;
    const auto slips = [&](int i) { return mode.frictions[i].grip == Grip::slipping; };
    const auto for_each_row = [&](int i, auto&& use) {
        const Friction& friction = structure_.frictions[i];
        for (int k = 0; k < (friction.planar ? 2 : 1); ++k) {
            use(-solution_.coefficient[i] * solution_.direction[i][k], system_.unit_response(friction.row + k));
        }
    };

    Loads loads = Loads::Zero();
    Coupling coupling = Coupling::Zero();
    for (int i = 0; i < friction_count_; ++i) {
        if (!slips(i)) continue;
        const Friction& loaded = structure_.frictions[i];
        loads[i] = load_on(loaded, frictionless.force);
        for (int j = 0; j < friction_count_; ++j) {
            if (!loaded.load_row || !slips(j)) continue;
            for_each_row(
                j, [&](double share, const Response& unit) { coupling(i, j) += share * load_on(loaded, unit.force); });
        }
    }
    if ((coupling.array() != 0).any()) {
        const Coupling balance = Coupling::Identity() - coupling;
        const double firmness = balance.determinant();
        jams_ = jams_ || firmness < tolerance::jamming;
        if (!(firmness > tolerance::jammed)) return false;
        loads = balance.inverse() * loads;
    }

    static_cast<Response&>(solution_) = frictionless;
    for (int i = 0; i < friction_count_; ++i) {
        if (!slips(i)) continue;
        for_each_row(i, [&](double share, const Response& unit) {
            solution_.acceleration += share * loads[i] * unit.acceleration;
            solution_.force += share * loads[i] * unit.force;
        });
    }
    return true;
}

SlipBalance Dynamics::slip_balance(int friction, const Vector& bias) {
    const Friction& contact = structure_.frictions[friction];
    const auto rows = equations_.rows.middleRows<2>(contact.row);
    const double mobility = rows.row(0).dot(system_.unit_response(contact.row).acceleration);
    const Vector2 change = rows.lazyProduct(solution_.acceleration) + along(contact, bias);
    return {change - mobility * along(contact, solution_.force),
            mobility * solution_.coefficient[friction] * load_on(contact, solution_.force)};
}

Vector Dynamics::force_noise(const Vector& force) const { return system_.force_noise(force, solution_.acceleration); }

// A row's force gives the bodies the power λ (rate − carried): the first term is lost to heat, and the second is put
// in by whatever drives the surface.
Vector2 Dynamics::heat_and_work(RowSet rows, const Vector& rates) const {
    Vector2 made = Vector2::Zero();
    for (int row = 0; row < row_count_; ++row) {
        made -= solution_.force[row] * Vector2(rows[row] ? rates[row] : 0, equations_.carried[row]);
    }
    return made;
}

void Dynamics::derivative(const Mode& mode, const PackedState& state, PackedState& rate) {
    move_to(State::unpack(state));
    if (!solve(mode)) {
        rate.setConstant(std::numeric_limits<double>::quiet_NaN());
        return;
    }
    rate.head<capacity>() = equations_.position_rate;
    rate.segment<capacity>(capacity) = solution_.acceleration;
    const double drive_power = system_.power(equations_.drive, state_.u, equations_.carried);
    rate.tail<2>() = heat_and_work(~held_rows(mode), rates_) + Vector2(0, drive_power);
}

void Dynamics::project(const Mode& mode, RowSet touching) {
    const RowSet held = held_rows(mode);
    const auto correction = [&](RowSet rows, const Vector& error) -> std::optional<Response> {
        Vector target = Vector::Zero();
        for (int row = 0; row < row_count_; ++row) target[row] = rows[row] ? error[row] : 0;
        if ((target.array() == 0).all() || !system_.prepare(equations_, held | rows)) return std::nullopt;
        Response response;
        system_.solve(Vector::Zero(), target, response);
        return response;
    };

    State state = state_;
    if (const auto shift = correction(mode.closed | touching, equations_.gap)) {
        // Positions change as they would in one second at this velocity.
        move_to({state.q, shift->acceleration});
        state.q += equations_.position_rate;
        move_to(state);
    }
    if (const auto change = correction(held, rates_)) {
        state.u += change->acceleration;
        state.work -= change->force.dot(equations_.carried);
        move_to(state);
    }
}

void Dynamics::stop_sideways_slip(int friction) {
    const Friction& contact = structure_.frictions[friction];
    const Vector2 side = solution_.direction[friction].unitOrthogonal();
    const Vector change = side.x() * system_.unit_response(contact.row).acceleration +
                          side.y() * system_.unit_response(contact.row + 1).acceleration;
    const double mobility = side.dot(equations_.rows.middleRows<2>(contact.row).lazyProduct(change));
    const double impulse = -side.dot(along(contact, rates_)) / mobility;
    State state = state_;
    state.u += impulse * change;
    // Its heat is of second order, but not the work of a driven surface.
    state.work -= impulse * side.dot(along(contact, equations_.carried));
    move_to(state);
}

}  // namespace spinlab
