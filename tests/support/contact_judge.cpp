// An independent judge of the choice of contacts. A wrong mode still balances its energy, so this asks of each contact
// what Coulomb's law asks. It shares nothing with the engine but the model: it writes out the whole system of
// accelerations and forces, and solves it with a general LU in long double.

#include <Eigen/LU>
#include <algorithm>

#include "scenes/language/text.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/model_state.hpp"

namespace spinlab::test {
namespace {

using Wide = long double;
using WideMatrix = Eigen::Matrix<Wide, Eigen::Dynamic, Eigen::Dynamic>;
using WideVector = Eigen::Matrix<Wide, Eigen::Dynamic, 1>;

/// A fault must be larger than this share of the terms that make it up.
constexpr double benefit_of_doubt = 1e-10;

/// A friction holds, or acts with this coefficient against this direction.
struct Law {
    bool holds = false;
    double coefficient = 0;
    Vector2 against = Vector2::Zero();
};

struct Trial {
    RowSet closed;
    std::vector<Law> laws;
};

/// By row, each with how far it may be off.
struct Outcome {
    ByRow force = ByRow::Zero();
    ByRow force_doubt = ByRow::Zero();
    ByRow acceleration = ByRow::Zero();
    ByRow acceleration_doubt = ByRow::Zero();
};

ByRow typical_rates(const Trajectory& motion, const State& state, const Equations& equations) {
    return equations.rows.cwiseAbs().lazyProduct(state.u.cwiseAbs() + typical_velocities(motion));
}

class Judge {
public:
    Judge(const Trajectory& motion, double t, bool starts_phase)
        : structure_(motion.structure), state_(motion.state_at(t)), count_(std::ssize(structure_.velocities)) {
        motion.model->evaluate(state_, equations_);
        const Mode& mode = motion.mode_at(t);
        const ByRow rates = row_rates(equations_, state_);
        const ByRow sizes = typical_rates(motion, state_, equations_);
        const ByRow standstill = 1e-12 * sizes;
        // Where rows turn, a bias is a sum of large terms that may cancel, and it has their rounding.
        if (structure_.has_turning_rows)
            bias_terms_ = 1e-3 * (std::abs(state_.u[0]) + structure_.velocities[0].size) / structure_.length * sizes;
        const Snapshot now = motion.at(t);
        chosen_.closed = mode.closed;
        for (const Constraint& constraint : structure_.constraints) {
            const int row = constraint.row;
            // A hop may be too low to tell from a touch. Once it has begun, it is judged by how deep it comes down.
            const bool touches = starts_phase && equations_.gap[row] <= 1e-12 * structure_.length &&
                                 std::abs(rates[row]) <= standstill[row];
            has_sunk_ = has_sunk_ || (constraint.one_sided && !mode.closed[row] && is_below_floor(row));
            one_sided_[row] = constraint.one_sided && (mode.closed[row] || touches);
        }
        for (std::size_t i = 0; const Friction& friction : structure_.frictions) {
            const FrictionMode& own = mode.frictions.at(i++);
            const Vector2 force = along(friction, now.force);
            const Vector2 against = force.norm() > 0 ? Vector2(-force.normalized()) : own.direction;
            // In its last instant, a slip may get less than the whole friction.
            const double share = own.steering == Steering::arriving ? std::min(own.direction.norm(), 1.0) : 1;
            chosen_.laws.push_back(
                {own.grip == Grip::holding, own.grip == Grip::apart ? 0 : share * friction.kinetic, against});
            at_rest_.push_back(own.grip != Grip::apart &&
                               along(friction, rates).norm() <= along(friction, standstill).maxCoeff());
        }
    }

    /// What holds has the load for it, nothing is pulled by a floor, and nothing sinks into one.
    [[nodiscard]] std::string fault_in_forces() const {
        const auto outcome = solve(chosen_);
        if (!outcome) return "the chosen mode has no solution";
        if (has_sunk_ || !keeps_sides(chosen_, *outcome, 10)) return "a one-sided contact pulls or gives way";
        for (std::size_t i = 0; i < chosen_.laws.size(); ++i) {
            if (chosen_.laws[i].holds && overload(i, *outcome) > 10) return name(i) + " holds without the load for it";
        }
        return {};
    }

    /// `starts` says which frictions were not already slipping the same way.
    [[nodiscard]] std::string fault_in_slips(const std::vector<bool>& starts) const {
        std::vector<std::size_t> waiting;
        for (std::size_t i = 0; i < starts.size(); ++i) {
            if (at_rest_[i] && starts[i] && !chosen_.laws[i].holds) waiting.push_back(i);
        }
        // None could hold while the others slip as they do.
        for (const std::size_t i : waiting) {
            if (could_hold(i, {})) return name(i) + " slips from rest, though static friction could hold it";
        }
        // And they give way in some order, each while those after it still have their static friction.
        while (!waiting.empty()) {
            const auto next = std::ranges::find_if(waiting, [&](std::size_t i) { return !could_hold(i, waiting); });
            if (next == waiting.end()) return name(waiting.front()) + " slips from rest only because others do";
            waiting.erase(next);
        }
        return {};
    }

private:
    [[nodiscard]] std::string name(std::size_t friction) const {
        return "friction " + std::to_string(friction) + " of " + std::string(structure_.frictions[friction].part);
    }

    [[nodiscard]] bool is_below_floor(int row) const { return equations_.gap[row] < -1e-11 * structure_.length; }

    [[nodiscard]] std::optional<Outcome> solve(const Trial& trial) const {
        const Eigen::Index size = count_ + row_capacity;
        const WideMatrix rows = equations_.rows.leftCols(count_).cast<Wide>();
        WideMatrix matrix = WideMatrix::Identity(size, size);
        WideVector known = WideVector::Zero(size);
        matrix.topLeftCorner(count_, count_) = equations_.mass.topLeftCorner(count_, count_).cast<Wide>();
        matrix.topRightCorner(count_, row_capacity) = -rows.transpose();
        known.head(count_) = equations_.force.head(count_).cast<Wide>();
        const auto hold = [&](int row) {
            matrix.row(count_ + row) << rows.row(row), WideVector::Zero(row_capacity).transpose();
            known[count_ + row] = -equations_.bias[row];
        };
        for (int row = 0; row < row_capacity; ++row) {
            if (trial.closed[row]) hold(row);
        }
        for (std::size_t i = 0; const Friction& friction : structure_.frictions) {
            const Law& law = trial.laws[i++];
            for (int k = 0; k < (friction.planar ? 2 : 1); ++k) {
                const Wide share = law.coefficient * law.against[k];
                if (law.holds)
                    hold(friction.row + k);
                else if (friction.load_row)
                    matrix(count_ + friction.row + k, count_ + *friction.load_row) = share;
                else
                    known[count_ + friction.row + k] = -share;
            }
        }
        return outcome_of(matrix, known, rows);
    }

    [[nodiscard]] std::optional<Outcome> outcome_of(const WideMatrix& matrix, const WideVector& known,
                                                    const WideMatrix& rows) const {
        // Scaling makes the choice of pivots independent of units. A nearly singular system shows in its doubts.
        WideVector row_scale = WideVector::Ones(known.size());
        WideVector column_scale = row_scale;
        WideMatrix scaled = matrix;
        for (int round = 0; round < 12; ++round) {
            row_scale.array() /= scaled.cwiseAbs().rowwise().maxCoeff().array().sqrt().max(1e-300L);
            column_scale.array() /= scaled.cwiseAbs().colwise().maxCoeff().transpose().array().sqrt().max(1e-300L);
            scaled = row_scale.asDiagonal() * matrix * column_scale.asDiagonal();
        }
        Eigen::FullPivLU<WideMatrix> factors(scaled);
        factors.setThreshold(0);
        if (!scaled.allFinite() || !factors.isInvertible()) return std::nullopt;
        const WideMatrix inverse = column_scale.asDiagonal() * factors.inverse() * row_scale.asDiagonal();
        WideVector unknowns = inverse.lazyProduct(known);
        unknowns += inverse.lazyProduct(WideVector(known - matrix.lazyProduct(unknowns)));
        WideVector terms = matrix.cwiseAbs().lazyProduct(unknowns.cwiseAbs()) + known.cwiseAbs();
        for (int row = 0; row < row_capacity; ++row) {
            const bool is_held = !matrix.row(count_ + row).head(count_).isZero(0);
            if (is_held) terms[count_ + row] += bias_terms_[row];
        }
        // A force that is exactly zero has no terms, and all that is left of it here is the error of this solve.
        const WideVector residual = (known - matrix.lazyProduct(unknowns)).cwiseAbs();
        const WideVector doubt = inverse.cwiseAbs().lazyProduct(WideVector(benefit_of_doubt * terms + 2 * residual));
        return Outcome{unknowns.tail(row_capacity).cast<double>(), doubt.tail(row_capacity).cast<double>(),
                       rows.lazyProduct(unknowns.head(count_)).cast<double>() + equations_.bias,
                       rows.cwiseAbs().lazyProduct(doubt.head(count_)).cast<double>() +
                           benefit_of_doubt * (equations_.bias.cwiseAbs() + bias_terms_)};
    }

    /// By how many doubts the force needed is over the static limit.
    [[nodiscard]] double overload(std::size_t i, const Outcome& outcome) const {
        const Friction& friction = structure_.frictions[i];
        const double excess =
            along(friction, outcome.force).norm() - friction.holding * load_on(friction, outcome.force);
        const double doubt = along(friction, outcome.force_doubt).sum() +
                             friction.holding * (friction.load_row ? outcome.force_doubt[*friction.load_row] : 0);
        return excess == 0 ? 0 : excess / doubt;
    }

    [[nodiscard]] bool keeps_sides(const Trial& trial, const Outcome& outcome, double doubts) const {
        for (int row = 0; row < row_capacity; ++row) {
            const bool fails = trial.closed[row]
                                   ? outcome.force[row] < -doubts * outcome.force_doubt[row]
                                   : outcome.acceleration[row] < -doubts * outcome.acceleration_doubt[row];
            if (one_sided_[row] && fails) return false;
        }
        return true;
    }

    /// Whether it holds with force to spare in any state of the other contacts. Those that hold in the chosen mode, and
    /// the `unbroken` ones, hold too or slip against their static limit.
    [[nodiscard]] bool could_hold(std::size_t held, const std::vector<std::size_t>& unbroken) const {
        std::vector<std::size_t> free;
        for (std::size_t i = 0; i < at_rest_.size(); ++i) {
            if (i != held && (chosen_.laws[i].holds || std::ranges::count(unbroken, i) > 0)) free.push_back(i);
        }
        Trial trial = chosen_;
        trial.laws[held].holds = true;
        for (const std::size_t i : free) trial.laws[i] = {.holds = true};
        for (unsigned long opened = 0; opened < 1UL << row_capacity; ++opened) {
            if ((RowSet(opened) & ~one_sided_).any()) continue;
            trial.closed = (chosen_.closed | one_sided_) & ~RowSet(opened);
            if (holds_in_some_state(held, trial, free, 0)) return true;
        }
        return false;
    }

    [[nodiscard]] bool holds_in_some_state(std::size_t held, Trial trial, const std::vector<std::size_t>& free,
                                           std::size_t next) const {
        if (next < free.size()) {
            if (holds_in_some_state(held, trial, free, next + 1)) return true;
            // A ball's slip starts against the force that would have held it.
            const Friction& friction = structure_.frictions[free[next]];
            const auto stuck = friction.planar ? solve(trial) : std::nullopt;
            const Vector2 way = stuck ? along(friction, stuck->force).normalized() : Vector2::UnitX();
            return std::ranges::any_of(std::array{-1.0, 1.0}, [&](double sign) {
                trial.laws[free[next]] = {false, friction.holding, sign * way};
                return holds_in_some_state(held, trial, free, next + 1);
            });
        }
        const auto outcome = solve(trial);
        const auto obeys_coulomb = [&](std::size_t i) {
            const Friction& friction = structure_.frictions[i];
            return trial.laws[i].holds ? overload(i, *outcome) <= 0
                                       : along(friction, outcome->acceleration).dot(trial.laws[i].against) >= 0;
        };
        return outcome && overload(held, *outcome) < -1 && keeps_sides(trial, *outcome, 0) &&
               std::ranges::all_of(free, obeys_coulomb);
    }

    const Structure& structure_;
    State state_;
    Eigen::Index count_;
    Equations equations_;
    ByRow bias_terms_ = ByRow::Zero();
    Trial chosen_;
    RowSet one_sided_;
    bool has_sunk_ = false;
    std::vector<bool> at_rest_;
};

/// The frictions that the model starts at rest, or that an impact may stop. Any other may seem at rest only because the
/// engine has turned its very slow slip.
std::vector<bool> resting_at_first(const Trajectory& motion) {
    const State stated = motion.structure.gather<Small>(&Coordinate::start);
    const Equations equations = equations_at(motion, stated);
    const ByRow rates = row_rates(equations, stated);
    const ByRow standstill = 1e-12 * typical_rates(motion, stated, equations);
    const bool is_struck = std::ranges::any_of(motion.structure.constraints, [&](const Constraint& constraint) {
        return rates[constraint.row] < -standstill[constraint.row];
    });
    std::vector<bool> resting;
    for (const Friction& friction : motion.structure.frictions)
        resting.push_back(is_struck || along(friction, rates).norm() <= along(friction, standstill).maxCoeff());
    return resting;
}

/// The frictions that do not merely go on slipping the same way as before this phase.
std::vector<bool> starting_slips(const Trajectory& motion, std::size_t phase) {
    const double t = motion.phases[phase].start;
    if (t == 0) return resting_at_first(motion);
    std::vector<bool> starts(motion.structure.frictions.size());
    const Snapshot before = motion.at(std::nextafter(t, 0.0));
    const Snapshot after = motion.at(t);
    for (std::size_t i = 0; const Friction& friction : motion.structure.frictions) {
        starts[i] = before.mode.frictions.at(i).grip != Grip::slipping ||
                    along(friction, before.force).dot(along(friction, after.force)) < 0;
        ++i;
    }
    return starts;
}

}  // namespace

Faults contact_faults_in(const Trajectory& motion) {
    Faults faults;
    if (motion.structure.frictions.empty() && motion.structure.constraints.empty()) return faults;
    for (std::size_t phase = 0; phase < motion.phases.size() && faults.empty(); ++phase) {
        const double start = motion.phases[phase].start;
        const double end = phase + 1 < motion.phases.size() ? motion.phases[phase + 1].start : motion.end;
        if (!(start < end)) continue;
        const Judge judge(motion, start, true);
        const auto note = [&](const std::string& fault, double t) {
            if (!fault.empty()) faults.push_back(fault + " at t = " + exact(t));
        };
        note(judge.fault_in_forces(), start);
        note(judge.fault_in_slips(starting_slips(motion, phase)), start);
        const double later = start + 0.9 * (end - start);
        if (later < end) note(Judge(motion, later, false).fault_in_forces(), later);
    }
    return faults;
}

Faults contact_faults(const Run& run) {
    Faults faults;
    for (const Trajectory& motion : motions_of(run))
        std::ranges::move(contact_faults_in(motion), std::back_inserter(faults));
    return faults;
}

}  // namespace spinlab::test
