#include "engine/contacts/impulse_solver.hpp"

#include <algorithm>
#include <utility>

#include "engine/model/tolerances.hpp"

namespace spinlab {
namespace {
using enum ImpulseRow::Kind;

constexpr double endless = std::numeric_limits<double>::infinity();
/// A damper's coefficient, as a multiple of the mass that its row alone would feel.
constexpr double softest = 500;
/// The share of its impulse that a held row starts from. A stress that no load calls for would otherwise be handed from
/// step to step for ever.
constexpr double warm_start_share = 0.95;
constexpr int most_newton_steps = 30;

double limit_of(const ImpulseRow& own, std::span<const ImpulseRow> rows) {
    double load = own.load < 0 ? own.preload : std::abs(rows[own.load].impulse);
    if (!own.first_wrap) return own.coefficient * load;
    for (int row = *own.first_wrap; &rows[row] != &own; ++row) load += rows[row].impulse;
    // The tension beyond the wrap is greater or less than that before it, by a factor that the coefficient tells.
    return own.coefficient * std::max(load, 0.0) / (1 - std::copysign(own.coefficient, own.impulse) / 2);
}

}  // namespace

ImpulseSolver::ImpulseSolver(const SparseRows& rows, Eigen::VectorXd masses, const Eigen::VectorXd& sizes)
    : rows_(&rows),
      masses_(std::move(masses)),
      stiffness_(softest),
      typical_rates_(rows.count()),
      row_masses_(rows.count()),
      factors_(rows, masses_.size()),
      factored_(rows.count()) {
    for (int row = 0; row < rows.count(); ++row) {
        double mobility = 0;
        for (int k = rows.start(row); k < rows.start(row + 1); ++k)
            mobility += rows.values()[k] * rows.values()[k] / masses_[rows.column(k)];
        typical_rates_[row] = std::max(rows.terms(row, sizes), sizes[0] * tolerance::slight);
        row_masses_[row] = mobility > 0 ? 1 / mobility : masses_[0];
    }
    // No row can have to stop more than everything. Beyond that, stiffness would only magnify errors.
    const Eigen::ArrayXd energies = masses_.array() * sizes.array().square();
    stiffest_ = std::min(2 * softest * energies.sum() / energies.minCoeff(), 1 / tolerance::drift);
}

void ImpulseSolver::take(const SparseRows& rows, bool has_same_values) {
    rows_ = &rows;
    is_factored_ = is_factored_ && has_same_values;
}

void ImpulseSolver::stiffen(double factor) { stiffness_ = std::clamp(factor * stiffness_, softest, stiffest_); }

void ImpulseSolver::begin(const Eigen::VectorXd& unhindered) {
    velocities_ = unhindered_ = unhindered;
    is_first_round_ = true;
    newton_steps_ = 0;
}

void ImpulseSolver::factor(std::span<const ImpulseRow> rows) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const bool damps = rows[row].kind != idle && rows[row].is_held;
        const double damping = damps ? stiffness_ * row_masses_[static_cast<Eigen::Index>(row)] : 0;
        is_factored_ = std::exchange(factored_[row], damping) == damping && is_factored_;
    }
    if (!std::exchange(is_factored_, true)) factors_.factor(masses_, *rows_, factored_);
}

void ImpulseSolver::find_direction(std::span<const ImpulseRow> rows) {
    factor(rows);
    direction_ = masses_.cwiseProduct(unhindered_ - velocities_);
    for (const Damper& damper : dampers_) {
        const ImpulseRow& own = rows[damper.row];
        const double impulse = own.is_held ? damper.unlimited() : own.impulse;
        for (int k = rows_->start(damper.row); impulse != 0 && k < rows_->start(damper.row + 1); ++k)
            direction_[rows_->column(k)] += impulse * rows_->values()[k];
    }
    factors_.solve_in_place(direction_);
    for (Damper& damper : dampers_) damper.slope = rows_->dot(damper.row, direction_);
}

// The slope of the cost along the direction rises in straight pieces. Newton's method finds its zero, within a bracket.
double ImpulseSolver::best_share() const {
    const double inertia = direction_.cwiseAbs2().dot(masses_);
    const double momentum = direction_.cwiseProduct(masses_).dot(velocities_ - unhindered_);
    double low = 0;
    double high = endless;
    double share = 1;
    for (int round = 0; round < most_newton_steps; ++round) {
        double slope = momentum + share * inertia;
        double curvature = inertia;
        for (const Damper& damper : dampers_) {
            const double impulse = std::clamp(damper.unlimited(share), damper.least, damper.most);
            slope -= impulse * damper.slope;
            if (impulse > damper.least && impulse < damper.most)
                curvature += damper.damping * damper.slope * damper.slope;
        }
        (slope < 0 ? low : high) = share;
        const double next = share - slope / curvature;
        if (!(std::abs(next - share) > tolerance::compliance * share)) return share;
        share = next > low && next < high ? next : (low + high) / 2;
    }
    return share;
}

bool ImpulseSolver::move(double share, std::span<ImpulseRow> rows) {
    velocities_ += share * direction_;
    bool has_changed = false;
    for (Damper& damper : dampers_) {
        ImpulseRow& own = rows[damper.row];
        damper.rate += share * damper.slope;
        const double impulse = std::clamp(damper.unlimited(), damper.least, damper.most);
        const bool is_held = impulse > damper.least && impulse < damper.most;
        has_changed = has_changed || is_held != own.is_held || (!is_held && impulse != own.impulse);
        own.is_held = is_held;
        own.impulse = impulse;
    }
    return has_changed;
}

void ImpulseSolver::set_dampers(std::span<ImpulseRow> rows) {
    dampers_.clear();
    const double share_kept = std::exchange(is_first_round_, false) ? warm_start_share : 1;
    for (int row = 0; row < std::ssize(rows); ++row) {
        ImpulseRow& own = rows[row];
        if (own.is_held) own.impulse *= share_kept;
        const double most = own.kind == friction ? own.bound : own.kind == idle ? 0 : endless;
        if (most == 0) {
            own.impulse = 0;
            own.is_held = false;
            continue;
        }
        const double least = own.kind == contact ? own.bound : -most;
        own.is_held = own.is_held || own.kind == joint || (own.kind == friction && own.impulse == 0);
        own.impulse = own.is_held                               ? std::clamp(own.impulse, least, most)
                      : own.impulse > 0 && own.kind == friction ? most
                                                                : least;
        dampers_.push_back(
            {row, stiffness_ * row_masses_[row], own.impulse, least, most, rows_->dot(row, velocities_) + own.offset});
    }
}

[[gnu::flatten]] double ImpulseSolver::improve(std::span<ImpulseRow> rows, bool updates_friction) {
    for (ImpulseRow& own : rows) {
        if (own.kind == friction && updates_friction) own.bound = limit_of(own, rows);
    }
    set_dampers(rows);
    // The first step takes the rows to be held that were so before, whatever their rates are now.
    const bool trusts_rows = newton_steps_ < most_newton_steps;
    for (newton_steps_ = 0; newton_steps_ < most_newton_steps; ++newton_steps_) {
        find_direction(rows);
        if (!move(newton_steps_ == 0 && trusts_rows ? 1 : best_share(), rows)) break;
    }
    if (newton_steps_ == most_newton_steps) stiffen(1.0 / 8);

    double missed = 0;
    unsettled_friction_ = 0;
    for (const Damper& damper : dampers_) {
        const ImpulseRow& own = rows[damper.row];
        const double yielded = std::abs(own.impulse - damper.preload) / damper.damping;
        missed = std::max(missed, yielded / typical_rates_[damper.row]);
    }
    for (int row = 0; row < std::ssize(rows); ++row) {
        const ImpulseRow& own = rows[row];
        if (own.kind != friction) continue;
        const double limit = limit_of(own, rows);
        const double change = own.is_held ? std::abs(own.impulse) - limit : std::abs(limit - own.bound);
        unsettled_friction_ = std::max(unsettled_friction_, change / (row_masses_[row] * typical_rates_[row]));
    }
    return missed;
}

}  // namespace spinlab
