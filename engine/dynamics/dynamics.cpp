#include "engine/dynamics/dynamics.hpp"

#include <Eigen/Geometry>
#include <Eigen/LU>
#include <algorithm>
#include <limits>

#include "engine/model/tolerances.hpp"

namespace spinlab {
namespace {

Vector2 direction_or(const Vector2& vector, const Vector2& fallback) {
    const double length = vector.norm();
    return length > 0 ? Vector2(vector / length) : fallback;
}

bool follows_push(const FrictionMode& mode) { return mode.grip == Grip::slipping && mode.steering == Steering::push; }

/// Solves `matrix` x = `values` in place, and gives the determinant.
double solve_in_place(const Eigen::Matrix4d& matrix, Eigen::Vector4d& values) {
    if (matrix.bottomRightCorner<3, 3>() == Eigen::Matrix3d::Identity() &&
        (matrix.col(0).tail<3>().array() == 0).all()) {
        values[0] = (values[0] - matrix.row(0).tail<3>().dot(values.tail<3>())) / matrix(0, 0);
        return matrix(0, 0);
    }
    values = matrix.inverse() * values;
    return matrix.determinant();
}

double solve_in_place(Eigen::MatrixXd& matrix, Eigen::VectorXd& values) {
    if (values.size() == 1) {
        values[0] /= matrix(0, 0);
        return matrix(0, 0);
    }
    const Eigen::PartialPivLU<Eigen::Ref<Eigen::MatrixXd>> factors(matrix);
    values = factors.solve(values);
    return factors.determinant();
}

}  // namespace

template <typename Size>
BasicDynamics<Size>::BasicDynamics(const BasicModel<Size>& model, const Structure& structure)
    : model_(model),
      structure_(structure),
      friction_count_(static_cast<int>(structure.frictions.size())),
      row_count_(structure.row_count()),
      sizes_(structure.gather<Size>(&Coordinate::size)),
      state_(sizes_),
      equations_(structure),
      rates_(zeros<ByRow>(row_count_)),
      system_(structure),
      solution_{{}, Size::per_friction(friction_count_, Vector2(0, 0)), Size::per_friction(friction_count_, 0.0)},
      slipping_(Size::per_friction(friction_count_, 0)) {}

template <typename Size>
void BasicDynamics<Size>::move_to(const State& state) {
    state_ = state;
    evaluate();
}

template <typename Size>
[[gnu::flatten]] void BasicDynamics<Size>::move_to_packed(const Packed& state) {
    state_.unpack(state);
    evaluate();
}

template <typename Size>
void BasicDynamics<Size>::evaluate() {
    jams_ = false;
    model_.evaluate(state_, equations_);
    are_rates_known_ = false;
}

template <typename Size>
void BasicDynamics<Size>::find_rates() const {
    for (int row = 0; row < row_count_; ++row) rates_[row] = rate_of(row);
    are_rates_known_ = true;
}

template <typename Size>
void BasicDynamics<Size>::review_redundancy() {
    if constexpr (!Size::is_fixed) system_.review_redundancy();
}

template <typename Size>
double BasicDynamics<Size>::rate_size(int row) const {
    return equations_.terms_along_row(row, state_.u) + equations_.terms_along_row(row, sizes_.u) +
           std::abs(equations_.carried[row]);
}

template <typename Size>
double BasicDynamics<Size>::slip_size(int friction) const {
    const Friction& contact = structure_.frictions[friction];
    const double first = rate_size(contact.row);
    return contact.planar ? std::max(first, rate_size(contact.row + 1)) : first;
}

template <typename Size>
auto BasicDynamics<Size>::held_rows(const Mode& mode) const -> RowSet {
    RowSet held = mode.closed;
    for (int i = 0; i < friction_count_; ++i) {
        const Friction& friction = structure_.frictions[i];
        if (mode.frictions[i].grip != Grip::holding) continue;
        held.set(friction.row);
        if (friction.planar) held.set(friction.row + 1);
    }
    return held;
}

template <typename Size>
bool BasicDynamics<Size>::solve(const Mode& mode, const Vector& force, const ByRow& bias) {
    if (!(friction_count_ == 0 ? system_.prepare(equations_, mode.closed)
                               : system_.prepare(equations_, held_rows(mode))))
        return false;
    system_.solve(force, bias, solution_);

    slipping_count_ = 0;
    bool pushed = false;
    for (int i = 0; i < friction_count_; ++i) {
        const FrictionMode& friction = mode.frictions[i];
        if (friction.grip != Grip::slipping) continue;
        slipping_[slipping_count_++] = i;
        pushed = pushed || follows_push(friction);
        const Friction& contact = structure_.frictions[i];
        solution_.coefficient[i] =
            friction.side * (friction.breaking_away ? coefficients(i).holding : coefficients(i).kinetic);
        solution_.direction[i] = friction.steering == Steering::slip
                                     ? direction_or(along(contact, rates()), friction.direction)
                                     : friction.direction;
    }
    if (slipping_count_ == 0) return true;

    if constexpr (!Size::is_fixed) {
        slipping_rows_.clear();
        for (const int i : std::span(slipping_).first(slipping_count_))
            slipping_rows_.push_back(structure_.frictions[i].row);
        system_.find_unit_responses(slipping_rows_);
    }
    frictionless_ = solution_;
    if (!pushed) return add_slipping_friction();
    // The direction to start from is only a guess, and may be one in which friction would dig its contact in.
    if (!add_slipping_friction()) {
        for (int i = 0; i < friction_count_; ++i) {
            if (follows_push(mode.frictions[i])) solution_.direction[i].setZero();
        }
        if (!add_slipping_friction()) return false;
    }
    return follow_pushes(mode, bias, false);
}

// The push on one friction includes the others' forces, so directions that follow it are settled in turns. False if
// they do not settle.
template <typename Size>
bool BasicDynamics<Size>::follow_pushes(const Mode& mode, const ByRow& bias, bool may_hold) {
    const int most_turns = may_hold ? 20'000 : 200;
    double change = 0;
    for (int turn = 0; turn < most_turns; ++turn) {
        change = 0;
        for (int i = 0; i < friction_count_; ++i) {
            if (!follows_push(mode.frictions[i])) continue;
            const SlipBalance balance = slip_balance(i, bias);
            const std::optional<Vector2> held = may_hold ? balance.holding_share() : std::nullopt;
            const Vector2 direction = held ? *held : balance.steady_direction().value_or(solution_.direction[i]);
            change = std::max(change, (direction - solution_.direction[i]).norm());
            solution_.direction[i] = direction;
            if (!add_slipping_friction()) return false;
        }
        if (change < tolerance::rounding || slipping_count_ == 1) return true;
    }
    return change < tolerance::noise;
}

// At full strength two frictions can settle into a false answer, in which each drives the other's slip backward. If
// each may also fall short of its limit, the problem is convex, and the turns find its one answer from any start.
template <typename Size>
void BasicDynamics<Size>::aim(Mode& mode, const Vector& force, const ByRow& bias) {
    if (std::ranges::count_if(mode.frictions, follows_push) < 2) return;
    // Even if they have not settled, the directions that these leave are the best to start from.
    if (!solve(mode, force, bias) && !system_.prepare(equations_, held_rows(mode))) return;
    std::ignore = follow_pushes(mode, bias, true);
    for (int i = 0; i < friction_count_; ++i) {
        FrictionMode& friction = mode.frictions[i];
        if (follows_push(friction)) friction.direction = direction_or(solution_.direction[i], friction.direction);
    }
}

// Friction i adds N_i times a known response, and may thereby change the loads: N = N_frictionless + C N. Where
// det(1 − C) is not positive, friction digs a contact in harder than its load can push back (Painlevé's paradox).
template <typename Size>
bool BasicDynamics<Size>::add_slipping_friction() {
    const auto for_each_row = [&](int i, auto&& use) {
        const Friction& friction = structure_.frictions[i];
        for (int k = 0; k < (friction.planar ? 2 : 1); ++k) {
            use(-solution_.coefficient[i] * solution_.direction[i][k], system_.unit_response(friction.row + k));
        }
    };

    const Eigen::Index room = Size::is_fixed ? max_frictions : slipping_count_;
    Loads& loads = loads_.setZero(room);
    Coupling& balance = balance_.setIdentity(room, room);
    bool is_coupled = false;
    for (int i = 0; i < slipping_count_; ++i) {
        const Friction& loaded = structure_.frictions[slipping_[i]];
        loads[i] = load_on(loaded, frictionless_.force, coefficients(slipping_[i]).preload);
        for (int j = 0; (loaded.load_row || loaded.first_wrap) && j < slipping_count_; ++j) {
            for_each_row(slipping_[j], [&](double share, const Response& unit) {
                const double coupling = share * load_on(loaded, unit.force, 0);
                balance(i, j) -= coupling;
                is_coupled = is_coupled || coupling != 0;
            });
        }
    }
    if (is_coupled) {
        const double firmness = solve_in_place(balance, loads);
        jams_ = jams_ || firmness < tolerance::minor;
        if (!(firmness > tolerance::rounding)) return false;
    }

    static_cast<Response&>(solution_) = frictionless_;
    for (int i = 0; i < slipping_count_; ++i) {
        for_each_row(slipping_[i], [&](double share, const Response& unit) {
            solution_.acceleration += share * loads[i] * unit.acceleration;
            solution_.force += share * loads[i] * unit.force;
        });
    }
    return true;
}

template <typename Size>
Vector2 BasicDynamics<Size>::load_per_force(const Friction& friction) {
    if (!friction.load_row) return Vector2::Zero();
    return {system_.unit_response(friction.row).force[*friction.load_row],
            system_.unit_response(friction.row + 1).force[*friction.load_row]};
}

// A force F along the two rows makes the slip change at b + W F, and the load N₀ + c·F. Friction is F = −μ N d, so
// N = N₀/(1 + μ c·d), and the slip changes at (b − μ (N₀ W − b cᵀ) d)/(1 + μ c·d). The divisor is positive, and is
// taken at the present d.
template <typename Size>
SlipBalance BasicDynamics<Size>::slip_balance(int friction, const ByRow& bias) {
    const Friction& contact = structure_.frictions[friction];
    const auto slip_change = [&](const Vector& acceleration) {
        return Vector2(equations_.along_row(contact.row, acceleration),
                       equations_.along_row(contact.row + 1, acceleration));
    };
    Eigen::Matrix2d mobility;
    for (int k = 0; k < 2; ++k) mobility.col(k) = slip_change(system_.unit_response(contact.row + k).acceleration);
    const Vector2 force = along(contact, solution_.force);
    const Vector2 push = slip_change(solution_.acceleration) + along(contact, bias) - mobility * force;
    const Vector2 coupling = load_per_force(contact);
    const double coefficient = solution_.coefficient[friction];
    const double bare_load = load_on(contact, solution_.force) - coupling.dot(force);
    const double divisor = 1 + coefficient * coupling.dot(solution_.direction[friction]);
    return {push / divisor, (mobility * bare_load - push * coupling.transpose()) * (coefficient / divisor)};
}

// A loose velocity is given a typical mass, so a push on it shows as an acceleration.
template <typename Size>
std::optional<int> BasicDynamics<Size>::undetermined_velocity() const {
    if constexpr (!Size::is_fixed) {
        for (const int j : system_.loose_velocities()) {
            if (!structure_.velocities[j].is_tethered || !system_.is_held_in_balance(j, solution_)) return j;
        }
    }
    return std::nullopt;
}

template <typename Size>
bool BasicDynamics<Size>::is_locked(int row) {
    const double mobility = equations_.along_row(row, system_.unit_response(row).acceleration);
    const double typical_rate = equations_.terms_along_row(row, sizes_.u);
    return std::abs(mobility) * equations_.inertias().dot(sizes_.u.cwiseAbs2()) <=
           tolerance::slight * typical_rate * typical_rate;
}

template <typename Size>
bool BasicDynamics<Size>::leaves_motion_open() {
    if constexpr (!Size::is_fixed) {
        const ByRow noise = force_noise(equations_.force);
        for (const auto& stress : system_.self_stresses().colwise()) {
            Vector change = Vector::Zero(state_.u.size());
            for (const int i : std::span(slipping_).first(slipping_count_)) {
                const Friction& friction = structure_.frictions[i];
                if (!friction.load_row || std::abs(solution_.force[*friction.load_row]) <= noise[*friction.load_row])
                    continue;
                change += solution_.coefficient[i] * solution_.direction[i].x() * load_on(friction, stress) *
                          system_.unit_response(friction.row).acceleration;
            }
            // The stress has the size 1, and the momentum is compared with that of a translation.
            if (change.cwiseProduct(equations_.mass).cwiseProduct(sizes_.u).norm() >
                tolerance::compliance * sizes_.u[0])
                return true;
        }
    }
    return false;
}

template <typename Size>
auto BasicDynamics<Size>::row_changes(const ByRow& bias) const -> ByRow {
    ByRow changes = bias;
    for (int row = 0; row < row_count_; ++row) changes[row] += equations_.along_row(row, solution_.acceleration);
    return changes;
}

template <typename Size>
auto BasicDynamics<Size>::force_noise(const Vector& force) const -> ByRow {
    if constexpr (Size::is_fixed) {
        return system_.force_noise(force, solution_.acceleration);
    } else {
        const double speed = state_.u.cwiseQuotient(sizes_.u).cwiseAbs().maxCoeff();
        const double turning = state_.u.cwiseQuotient(sizes_.q.head(sizes_.u.size())).cwiseAbs().maxCoeff();
        return system_.force_noise(force, solution_, speed * turning);
    }
}

template <typename Size>
auto BasicDynamics<Size>::acceleration_noise() const -> ByRow {
    ByRow noise = equations_.bias.cwiseAbs();
    for (int row = 0; row < row_count_; ++row) noise[row] += equations_.terms_along_row(row, solution_.acceleration);
    noise *= tolerance::slight;
    if constexpr (!Size::is_fixed) noise += system_.acceleration_noise(force_noise(equations_.force));
    return noise;
}

// A row's force gives the bodies the power λ (rate − carried): the first term is lost to heat, and the second is put
// in by whatever drives the surface.
template <typename Size>
Vector2 BasicDynamics<Size>::heat_and_work(const ByRow& rates) const {
    return {-solution_.force.dot(rates), -solution_.force.dot(equations_.carried)};
}

// The rate of a held row is only an error, and makes no heat.
template <typename Size>
[[gnu::always_inline]] inline Vector2 BasicDynamics<Size>::powers() const {
    double heat = equations_.damping_power;
    for (const int i : std::span(slipping_).first(slipping_count_)) {
        const Friction& friction = structure_.frictions[i];
        for (int row = friction.row; row < friction.row + (friction.planar ? 2 : 1); ++row)
            heat -= solution_.force[row] * rate_of(row);
    }
    const double carrying = -solution_.force.dot(equations_.carried);
    if constexpr (Size::is_fixed)
        return {heat, carrying + system_.power(equations_.drive, state_.u, equations_.carried)};
    else
        return {heat, carrying + equations_.drive.dot(state_.u)};
}

template <typename Size>
void BasicDynamics<Size>::derivative(const Mode& mode, const Packed& state, Packed& rate) {
    move_to_packed(state);
    if (!solve(mode)) {
        rate.head(state_.q.size() + state_.u.size() + 2).setConstant(std::numeric_limits<double>::quiet_NaN());
        return;
    }
    double* next = std::copy_n(equations_.position_rate.data(), state_.q.size(), rate.data());
    next = std::copy_n(solution_.acceleration.data(), state_.u.size(), next);
    Eigen::Map<Vector2>{next} = powers();
}

template <typename Size>
Vector2 BasicDynamics<Size>::project(const Mode& mode, const RowSet& touching) {
    const RowSet held = held_rows(mode);
    const Vector none = Vector::Zero(state_.u.size());
    const auto correction = [&](const RowSet& rows, const ByRow& error, const Vector& sizes,
                                double harmless) -> std::optional<Response> {
        ByRow target = ByRow::Zero(error.size());
        for (int row = 0; row < row_count_; ++row) target[row] = rows[row] ? error[row] : 0;
        if ((target.array() == 0).all() || !system_.prepare(equations_, held | rows)) return std::nullopt;
        Response response;
        system_.solve(none, target, response);
        // At a dead centre, where the rows are all but redundant, a tiny error could only be removed by a large change.
        const double largest = target.cwiseAbs().maxCoeff() <= harmless ? tolerance::slight : tolerance::unseen;
        if (!Size::is_fixed &&
            !(response.acceleration.cwiseAbs().array() <= largest * sizes.head(none.size()).array()).all())
            return std::nullopt;
        return response;
    };

    State state = state_;
    Vector2 made = Vector2::Zero();
    if (const auto shift =
            correction(mode.closed | touching, equations_.gap, sizes_.q, tolerance::drift * structure_.length)) {
        // Positions change as they would in one second at this velocity, but for a clock. A large model's first
        // positions are those whose rates are its velocities, and its others have no part in a gap's error.
        if constexpr (Size::is_fixed) {
            move_to({state.q, none});
            const Vector ticks = equations_.position_rate;
            move_to({state.q, shift->acceleration});
            state.q += equations_.position_rate - ticks;
        } else {
            state.q.head(none.size()) += shift->acceleration;
            made = {equations_.force.dot(shift->acceleration), equations_.drive.dot(shift->acceleration)};
        }
        move_to(state);
    }
    if (const auto change = correction(held, rates(), sizes_.u + state_.u.cwiseAbs(), 0)) {
        state.u += change->acceleration;
        state.work -= change->force.dot(equations_.carried);
        move_to(state);
    }
    return made;
}

// Friction would have given this impulse by turning aside a little. That changes its load, and so its part along the
// slip too.
template <typename Size>
void BasicDynamics<Size>::stop_sideways_slip(int friction) {
    const Friction& contact = structure_.frictions[friction];
    const Vector2 direction = solution_.direction[friction];
    const Vector2 side = direction.unitOrthogonal();
    const Vector2 coupling = solution_.coefficient[friction] * load_per_force(contact);
    const Vector2 way = side - direction * coupling.dot(side) / (1 + coupling.dot(direction));
    const Vector change = way.x() * system_.unit_response(contact.row).acceleration +
                          way.y() * system_.unit_response(contact.row + 1).acceleration;
    const Vector2 slip_change(equations_.along_row(contact.row, change), equations_.along_row(contact.row + 1, change));
    const Vector2 slip = along(contact, rates());
    const double impulse = -side.dot(slip) / side.dot(slip_change);
    if (!std::isfinite(impulse)) return;
    State state = state_;
    state.u += impulse * change;
    state.heat -= impulse * way.dot(slip + impulse / 2 * slip_change);
    state.work -= impulse * way.dot(along(contact, equations_.carried));
    move_to(state);
}

template class BasicDynamics<Small>;
template class BasicDynamics<Large>;

}  // namespace spinlab
