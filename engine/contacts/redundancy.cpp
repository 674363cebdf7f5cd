#include "engine/contacts/redundancy.hpp"

#include "engine/model/tolerances.hpp"
#include "engine/numerics/nearest_point.hpp"

namespace spinlab {
namespace {

/// What each stress adds to a friction's load.
Eigen::VectorXd loads_of(const Friction& friction, const Eigen::MatrixXd& stresses) {
    Eigen::VectorXd loads(stresses.cols());
    for (Eigen::Index k = 0; k < loads.size(); ++k) loads[k] = load_on(friction, stresses.col(k), 0);
    return loads;
}

/// The self-stresses, less all that would change the load of a friction that slips.
Eigen::MatrixXd harmless_stresses(const BasicDynamics<Large>& dynamics, const BasicMode<Large>& mode) {
    Eigen::MatrixXd stresses = dynamics.system().self_stresses();
    for (std::size_t i = 0; i < mode.frictions.size(); ++i) {
        const Friction& friction = dynamics.structure().frictions[i];
        if (mode.frictions[i].grip != Grip::slipping) continue;
        const Eigen::VectorXd loading = loads_of(friction, stresses);
        if (loading.norm() <= tolerance::felt) continue;
        const Eigen::VectorXd along_loading = stresses.lazyProduct(loading) / loading.squaredNorm();
        stresses -= along_loading.lazyProduct(loading.transpose());
    }
    return stresses;
}

/// A contact that bears nothing could share in the friction too, unless it slides.
BasicMode<Large> with_all_that_rests(const BasicDynamics<Large>& dynamics, const BasicMode<Large>& mode) {
    BasicMode<Large> seen = mode.as_seen(dynamics.structure());
    for (std::size_t i = 0; const Friction& friction : dynamics.structure().frictions) {
        FrictionMode& own = seen.frictions[i++];
        if (own.grip != Grip::apart || !friction.load_row || !seen.closed[*friction.load_row]) continue;
        const double slip = dynamics.rates()[friction.row];
        own = {std::abs(slip) <= tolerance::slight * dynamics.rate_size(friction.row) ? Grip::holding : Grip::slipping};
    }
    return seen;
}

}  // namespace

// The least forces without bounds lie at right angles to every self-stress. So the least allowed ones have the least
// stress added to those.
Eigen::VectorXd least_forces(BasicDynamics<Large>& dynamics, const BasicMode<Large>& mode) {
    Eigen::VectorXd allowed = dynamics.solution().force;
    if (!mode.locked.any()) return allowed;
    const Eigen::VectorXd noise = 4 * dynamics.force_noise(dynamics.equations().force);
    const BasicMode<Large> seen = with_all_that_rests(dynamics, mode);
    if (!dynamics.solve(seen)) return allowed;
    const Eigen::MatrixXd stresses = harmless_stresses(dynamics, seen);
    const Eigen::VectorXd shares = stresses.transpose().lazyProduct(allowed);
    const Eigen::VectorXd force = allowed - stresses.lazyProduct(shares);
    std::vector<HalfSpace> half_spaces;
    const auto add = [&](const Eigen::VectorXd& per_stress, double spare, double slack) {
        if (const double length = per_stress.norm(); length > tolerance::felt)
            half_spaces.push_back({per_stress / length, -spare / length, slack / length});
    };
    for (const Constraint& constraint : dynamics.structure().constraints) {
        const int row = constraint.row;
        if (constraint.one_sided && seen.closed[row]) add(stresses.row(row), force[row], noise[row]);
    }
    for (int i = 0; i < std::ssize(seen.frictions); ++i) {
        const Friction& friction = dynamics.structure().frictions[i];
        if (seen.frictions[i].grip != Grip::holding || friction.never_slips) continue;
        const Coefficients own = dynamics.coefficients(i);
        const double coefficient =
            friction.two_sided ? std::copysign(own.holding, load_on(friction, allowed)) : own.holding;
        for (const int sign : {-1, 1}) {
            add(coefficient * loads_of(friction, stresses) - sign * stresses.row(friction.row).transpose(),
                coefficient * load_on(friction, force, own.preload) - sign * force[friction.row], noise[friction.row]);
        }
    }
    const auto stress = nearest_point(half_spaces, stresses.cols());
    return stress ? Eigen::VectorXd(force + stresses.lazyProduct(*stress)) : allowed;
}

}  // namespace spinlab
