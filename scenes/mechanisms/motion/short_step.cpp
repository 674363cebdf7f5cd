#include "scenes/mechanisms/motion/short_step.hpp"

#include <algorithm>

#include "engine/model/tolerances.hpp"
#include "scenes/mechanisms/motion/near_sites.hpp"
#include "scenes/mechanisms/motion/touches.hpp"

namespace spinlab::mechanism {
namespace {

using RowKind = ImpulseRow::Kind;

/// What a step may miss a row by, as a share of its typical rate. In a crowd that is ten times slower than is typical,
/// it is less in proportion.
constexpr double step_error = 5e-4;
constexpr int most_rounds = 40;

/// Says in which rounds of a solve the frictions follow their loads. After that they keep the limits that they have,
/// since they take energy away with any.
///
/// Friction that feeds its own load grows until its slip ends, and a motor may never let that end. So beside a motor it
/// is followed for longer. Impulses that grow at least in proportion to the rounds have no finite limit.
class FrictionRounds {
public:
    explicit FrictionRounds(bool has_motor) : has_motor_(has_motor), count_(has_motor ? 20 : 6) {}

    [[nodiscard]] bool go_on() const { return done_ < count_; }
    /// With the rows after a round.
    void note(std::span<const ImpulseRow> rows) {
        double sum = 0;
        for (const ImpulseRow& row : rows)
            sum +=
                row.kind == RowKind::friction && row.load >= 0 ? row.coefficient * std::abs(rows[row.load].impulse) : 0;
        grows_ = sum > (1 + tolerance::visible) * std::exchange(sum_, sum);
        if (++done_ == count_ / 2) halfway_ = sum;
    }
    [[nodiscard]] bool are_over(bool have_settled) const {
        return done_ > count_ || (have_settled && !(has_motor_ && grows_));
    }
    [[nodiscard]] bool lock() const { return has_motor_ && done_ == count_ && grows_ && sum_ > 1.9 * halfway_; }

private:
    bool has_motor_;
    int count_;
    int done_ = 0;
    /// Of the friction that the loads allow.
    double sum_ = 0;
    double halfway_ = 0;
    bool grows_ = false;
};

/// What has no mass gets a trace of it.
Eigen::VectorXd masses_with_trace(const Eigen::VectorXd& masses, const Eigen::VectorXd& sizes) {
    const Eigen::ArrayXd energies = masses.array() * sizes.array().square();
    const double most = std::max(energies.maxCoeff(), tolerance::no_mass);
    const double least = (energies > tolerance::rounding * most).select(energies, most).minCoeff();
    return energies.max(step_error * least) / sizes.array().square();
}

}  // namespace

double speed_of_outline(const Solid& solid, const Pose& pose) {
    return pose.velocity.norm() +
           std::abs(pose.spin) * std::max(solid.turns_outline() ? solid.reach : 0, solid.carried_reach);
}

ShortStepper::ShortStepper(const LegModel& model, double size, const CrowdState& start, double stiffness,
                           double total_energy)
    : model_(model),
      structure_(model.layout()),
      touches_(model.situation().touches),
      size_(size),
      total_energy_(total_energy),
      sizes_(structure_.gather<Large>(&Coordinate::size).u),
      masses_(masses_with_trace(model.masses(), sizes_)),
      now_(first_node(start)),
      next_(now_),
      solver_(now_.equations.rows, masses_, sizes_) {
    solver_.stiffen(stiffness / solver_.stiffness());
    for (const Touch& touch : touches_) {
        const auto other = other_side(model.assembly(), touch.site);
        const auto twin = other ? std::ranges::find(touches_, *other, &Touch::site) : touches_.end();
        twins_.push_back(twin == touches_.end() ? -1 : static_cast<int>(twin - touches_.begin()));
    }
}

ShortStepper::Node ShortStepper::first_node(const CrowdState& start) const {
    Node node{start, BasicEquations<Large>(structure_), model_.situation().frame,
              std::vector<Proximity>(touches_.size())};
    evaluate(node);
    return node;
}

void ShortStepper::evaluate(Node& node) const { model_.evaluate(node.state, node.equations, node.frame, node.nears); }

double ShortStepper::longest_step() const {
    const Assembly& assembly = model_.assembly();
    double pace = 0;
    const auto consider = [&](int body) {
        if (body == room) return;
        const Solid& solid = assembly.solid_of(body);
        const int first = model_.columns_of(body).first;
        const double mass = assembly.bodies[body].mass;
        const double size = solid.reach > 0 ? solid.reach : size_;
        const double fall = mass > 0 ? now_.equations.force.segment<2>(first).norm() / mass : 0;
        pace = std::max({pace, speed_of_outline(solid, now_.frame[body]) / size, std::sqrt(fall / size)});
    };
    for (const Touch& touch : touches_) {
        for (const int solid : {touch.site.vertex_solid, touch.site.solid}) consider(assembly.solids[solid].body);
    }
    for (const LinkInLeg& each : model_.situation().links) {
        if (each.acts && each.link->ties()) std::ranges::for_each(each.link->bodies, consider);
    }
    return std::min(now_.spring_limit, travel_in_step / std::max(pace, 0.1 / structure_.typical_time()));
}

// A spring changes its force by k h u in a step, so this is (h ω)². For a damper it is h over its time constant.
double ShortStepper::spring_limit() const {
    const double length = next_.state.length;
    const Eigen::ArrayXd mobilities = (model_.masses().array() > 0).select(masses_.array().inverse(), 0);
    const double change =
        length * std::sqrt(((next_.equations.force - now_.equations.force).array().square() * mobilities).sum());
    const double motion = std::sqrt(masses_.dot(now_.state.u.cwiseAbs2() + next_.state.u.cwiseAbs2()));
    const double rest = step_error * std::sqrt(masses_.dot(sizes_.cwiseAbs2()));
    return change == 0 ? never : length * 2 * travel_in_step * std::sqrt((motion + rest) / change);
}

// A point that is on a rod is on both its sides. It keeps the one that it has.
bool ShortStepper::may_bear(std::size_t touch, const Node& node) const {
    const int twin = twins_[touch];
    if (twin >= 0 && next_.state.bearings[twin] != Bearing::none) return false;
    const bool is_behind_rod = twin >= 0 && next_.state.bearings[touch] == Bearing::none &&
                               now_.nears[touch].gap < now_.nears[twin].gap - deepest_overlap * size_;
    const bool is_in_front =
        now_.state.bearings[touch] == Bearing::closed || now_.nears[touch].gap >= -2 * deepest_overlap * size_;
    return is_in_front && !is_behind_rod &&
           faces(Meeting(model_.assembly(), touches_[touch].site), node.frame, node.nears[touch],
                 fineness_ * deepest_overlap / 8 * size_);
}

void ShortStepper::let_bear(std::size_t touch, bool bears) {
    next_.state.bearings[touch] = bears ? Bearing::ready : Bearing::none;
    next_.state.rows[touches_[touch].row].kind = bears ? RowKind::contact : RowKind::idle;
}

void ShortStepper::choose_bearings() {
    for (const Constraint& each : structure_.constraints)
        next_.state.rows[each.row].kind = each.one_sided ? RowKind::contact : RowKind::joint;
    for (std::size_t touch = 0; touch < touches_.size(); ++touch) let_bear(touch, may_bear(touch, now_));
    for (std::size_t i = 0; const Friction& each : structure_.frictions) {
        ImpulseRow& row = next_.state.rows[each.row];
        const auto [kinetic, holding, preload] = now_.equations.coefficients[i++];
        row.kind = RowKind::friction;
        row.load = each.load_row.value_or(-1);
        row.first_wrap = each.first_wrap;
        row.coefficient = row.is_held ? holding : kinetic;
        row.preload = preload * next_.state.length / 2;
    }
}

// Dampers are made stiffer only while it is their yielding that holds the rounds up, as under a heavy load.
void ShortStepper::solve(const Eigen::VectorXd& unhindered, bool looks_ahead) {
    solver_.begin(unhindered);
    // Gaps have the rounding of their coordinates, and redundant rows cannot all take that out.
    const double least_error = model_.situation().least_clearance() / (model_.situation().speed * next_.state.length);
    FrictionRounds frictions(model_.has_motor() && allowed_error_ != never);
    double last_yielded = never;
    double missed = never;
    for (int round = 0; round < most_rounds && !frictions.lock(); ++round) {
        const double yielded = solver_.improve(next_.state.rows, frictions.go_on());
        frictions.note(next_.state.rows);
        missed = std::max(yielded, looks_ahead ? look_ahead() : 0);
        const double speed = std::max(solver_.velocities().cwiseQuotient(sizes_).lpNorm<Eigen::Infinity>(), step_error);
        const double allowed = std::max(allowed_error_ * std::min(10 * speed, 1.0), least_error);
        const bool has_settled = frictions.are_over(solver_.unsettled_friction() <= 10 * step_error * speed);
        if (has_settled && missed <= std::max(allowed, round < most_rounds / 3 ? 0 : step_error)) {
            if (round <= 2 || !solver_.was_quick()) solver_.stiffen(0.8);
            return;
        }
        const bool is_slow = yielded > allowed && yielded > last_yielded / 4 && yielded < 2 * last_yielded;
        if (is_slow && (has_settled || model_.has_motor()) && solver_.was_quick()) solver_.stiffen(8);
        last_yielded = yielded;
    }
    // What a shortened step misses leaves less overlap.
    is_jammed_ = is_jammed_ || frictions.lock() ||
                 !(missed <= std::max(step_error * longest_step() / next_.state.length, least_error));
}

double ShortStepper::look_ahead() {
    const double length = next_.state.length;
    const Eigen::Index count = sizes_.size();
    next_.state.u = solver_.velocities();
    next_.state.q = now_.state.q + length * now_.equations.position_rate;
    next_.state.q.head(count) = now_.state.q.head(count) + length * next_.state.u;
    evaluate(next_);
    for (std::size_t touch = 0; touch < touches_.size(); ++touch) {
        if (next_.state.bearings[touch] == Bearing::none && next_.nears[touch].gap < 0)
            let_bear(touch, may_bear(touch, next_));
    }
    double missed = 0;
    for (const Constraint& each : structure_.constraints) {
        ImpulseRow& row = next_.state.rows[each.row];
        if (row.kind == RowKind::idle) continue;
        const double left = next_.equations.gap[each.row] / length;
        row.offset = left - now_.equations.rows.dot(each.row, next_.state.u);
        if (left < 0 || row.impulse != 0) missed = std::max(missed, std::abs(left) / solver_.typical_rates()[each.row]);
    }
    return missed;
}

void ShortStepper::keep_apart() {
    const double length = next_.state.length;
    const BasicEquations<Large>& at = now_.equations;
    std::vector<ImpulseRow>& rows = next_.state.rows;
    for (int row = 0; row < std::ssize(rows); ++row)
        rows[row].offset = at.gap[row] / length + at.carried[row] + length / 2 * at.bias[row];
    solve(now_.state.u + length / 2 * at.force.cwiseQuotient(masses_), true);
    book_impulses(now_);
}

// Rebounds follow Poisson's law: a share of the impulse that has stopped a contact comes again. Unlike a rate of
// parting, that can always be met. A rebound that would be over within a step or two is none.
void ShortStepper::stop_approaches() {
    const double length = next_.state.length;
    const BasicEquations<Large>& at = next_.equations;
    std::vector<ImpulseRow>& rows = next_.state.rows;
    const Eigen::VectorXd kick = length / 2 * at.force.cwiseQuotient(masses_);
    for (int row = 0; row < std::ssize(rows); ++row) rows[row].offset = at.carried[row];
    for (const Constraint& each : structure_.constraints) {
        ImpulseRow& row = rows[each.row];
        if (row.kind != RowKind::contact) continue;
        const double typical = solver_.typical_rates()[each.row];
        if (row.impulse == 0 && at.gap[each.row] > tolerance::compliance * fineness_ * typical * length) {
            row.kind = RowKind::idle;
            continue;
        }
        const double approach = -now_.equations.rows.dot(each.row, now_.state.u) - now_.equations.carried[each.row];
        const double slowest = 2 * at.rows.terms(each.row, kick) + step_error * typical;
        if (approach <= slowest) continue;
        impact_.struck.set(each.row);
        impact_.felt.set(each.row);
        impact_.rebounded.set(each.row, each.restitution * approach > slowest);
    }
    solver_.take(at.rows);
    const Eigen::VectorXd unhindered = next_.state.u + kick;
    solve(unhindered, false);
    if (impact_.rebounded.any()) {
        for (const Constraint& each : structure_.constraints) {
            ImpulseRow& row = rows[each.row];
            if (!impact_.rebounded[each.row]) continue;
            row.impulse = row.bound = row.impulse + each.restitution * (row.impulse + forces_[each.row] * length);
            row.is_held = false;
        }
        solve(unhindered, false);
    }
    next_.state.u = solver_.velocities();
    book_impulses(next_);
    for (ImpulseRow& row : rows) {
        if (row.kind == RowKind::contact) row.impulse -= std::exchange(row.bound, 0);
    }
}

void ShortStepper::book_impulses(const Node& node) {
    for (int row = 0; const ImpulseRow& each : next_.state.rows) {
        forces_[row] += each.impulse / next_.state.length;
        next_.state.work -= each.impulse * node.equations.carried[row++];
    }
}

const CrowdState& ShortStepper::attempt(double length, double fineness) {
    fineness_ = fineness;
    allowed_error_ = step_error * fineness;
    step(length);
    return next_.state;
}

bool ShortStepper::give_way() {
    for (ImpulseRow& row : now_.state.rows) row.impulse = 0;
    solver_.stiffen(never);
    solver_.stiffen(3 * tolerance::visible);
    allowed_error_ = never;
    step(next_.state.length);
    return !is_jammed_;
}

// Later steps must lift the bodies out of their overlaps, and heat cannot pay for that. So the first losses are stored.
void ShortStepper::book_losses() {
    CrowdState& state = next_.state;
    const double lost = total_energy_ - state.stored - model_.total_energy(state);
    if (lost < 0) {
        // Errors of both signs would otherwise add up to ever more heat, and to as much work of a motor.
        if (model_.has_motor()) state.stored = std::max(state.stored + lost, std::min(state.stored, 0.0));
        state.stored += model_.make_energy_total(state, total_energy_ - state.stored);
        return;
    }
    const double weight = next_.equations.force.cwiseAbs().dot(sizes_) / sizes_[0];
    const double put_by = std::clamp(tolerance::minor * size_ * weight - state.stored, 0.0, lost);
    state.stored += put_by;
    state.heat += lost - put_by;
}

void ShortStepper::step(double length) {
    next_.state = now_.state;
    next_.state.length = length;
    is_jammed_ = false;
    impact_ = {};
    forces_.setZero(std::ssize(next_.state.rows));
    for (ImpulseRow& row : next_.state.rows) row.impulse *= now_.state.length > 0 ? length / now_.state.length : 0;
    choose_bearings();
    solver_.take(now_.equations.rows, has_same_rows_);
    keep_apart();
    stop_approaches();
    has_same_rows_ = false;

    const Eigen::Index count = sizes_.size();
    const Eigen::Index others = next_.state.q.size() - count;
    next_.state.q.tail(others) +=
        length / 2 * (next_.equations.position_rate - now_.equations.position_rate).tail(others);
    next_.state.work +=
        (now_.equations.drive + next_.equations.drive).dot((next_.state.q - now_.state.q).head(count)) / 2;
    for (std::size_t touch = 0; touch < touches_.size(); ++touch) {
        if (next_.state.rows[touches_[touch].row].kind == RowKind::contact)
            next_.state.bearings[touch] = Bearing::closed;
    }
    next_.spring_limit = spring_limit();
    book_losses();
    model_.fill(next_.frame, next_.state);
    is_jammed_ = is_jammed_ || !next_.state.pack().allFinite();
}

void ShortStepper::accept() {
    std::swap(now_, next_);
    has_same_rows_ = true;
}

BasicMode<Large> ShortStepper::mode() const {
    auto mode = BasicMode<Large>::apart(structure_);
    const auto rate_of = [&](int row) {
        return (next_.equations.rows.dot(row, next_.state.u) + next_.equations.carried[row]) /
               solver_.typical_rates()[row];
    };
    for (const Constraint& each : structure_.constraints) {
        const ImpulseRow& row = next_.state.rows[each.row];
        const bool stays = row.kind == RowKind::contact && !impact_.rebounded[each.row] &&
                           (row.impulse > 0 || rate_of(each.row) <= step_error);
        mode.closed.set(each.row, stays || row.kind == RowKind::joint);
    }
    for (std::size_t i = 0; const Friction& each : structure_.frictions) {
        FrictionMode& friction = mode.frictions[i++];
        if (each.load_row && !mode.closed[*each.load_row]) continue;
        const bool holds = next_.state.rows[each.row].is_held || std::abs(rate_of(each.row)) <= step_error / 10;
        friction.grip = holds ? Grip::holding : Grip::slipping;
    }
    return mode;
}

}  // namespace spinlab::mechanism
