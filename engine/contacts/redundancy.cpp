#include "engine/contacts/redundancy.hpp"

#include "engine/model/tolerances.hpp"
#include "engine/numerics/nearest_point.hpp"

namespace spinlab {
namespace {

/// The self-stresses, less all that would change the load of a friction that slips or is in `kept_loads`.
Eigen::MatrixXd harmless_stresses(const BasicDynamics<Large>& dynamics, const BasicMode<Large>& mode,
                                  const Large::RowSet& kept_loads) {
    Eigen::MatrixXd stresses = dynamics.system().self_stresses();
    for (std::size_t i = 0; i < mode.frictions.size(); ++i) {
        const Friction& friction = dynamics.structure().frictions[i];
        if ((mode.frictions[i].grip != Grip::slipping && !kept_loads[i]) || !friction.load_row) continue;
        const Eigen::VectorXd loading = stresses.row(*friction.load_row).transpose();
        if (loading.norm() <= tolerance::uninvolved) continue;
        const Eigen::VectorXd along_loading = stresses.lazyProduct(loading) / loading.squaredNorm();
        stresses -= along_loading.lazyProduct(loading.transpose());
    }
    return stresses;
}

}  // namespace

// The solve has given the least forces without bounds, which lie at right angles to every self-stress. So the least
// allowed forces have the least added stress.
std::vector<ForceBound> share_forces(BasicDynamics<Large>& dynamics, const BasicMode<Large>& mode,
                                     const Eigen::VectorXd& noise, bool impact, const Large::RowSet& kept_loads) {
    if (dynamics.system().self_stresses().cols() == 0) return {};
    const Eigen::MatrixXd stresses = harmless_stresses(dynamics, mode, kept_loads);
    const Eigen::VectorXd& force = dynamics.solution().force;
    std::vector<ForceBound> bounds;
    std::vector<HalfSpace> half_spaces;
    const auto add = [&](ForceBound bound, const Eigen::VectorXd& per_stress, double spare, double slack) {
        const double length = per_stress.norm();
        if (length <= tolerance::uninvolved) return;
        bounds.push_back(bound);
        half_spaces.push_back({per_stress / length, -spare / length, slack / length});
    };
    for (const Constraint& constraint : dynamics.structure().constraints) {
        const int row = constraint.row;
        if (constraint.one_sided && mode.closed[row]) add({row}, stresses.row(row), force[row], noise[row]);
    }
    for (int i = 0; i < std::ssize(mode.frictions); ++i) {
        if (mode.frictions[i].grip != Grip::holding) continue;
        const Friction& friction = dynamics.structure().frictions[i];
        const double size = impact ? friction.kinetic : friction.holding;
        const double coefficient = friction.two_sided ? std::copysign(size, load_on(friction, force)) : size;
        for (const int sign : {-1, 1}) {
            Eigen::VectorXd per_stress = -sign * stresses.row(friction.row);
            if (friction.load_row) per_stress += coefficient * stresses.row(*friction.load_row).transpose();
            add({i, sign}, per_stress, coefficient * load_on(friction, force) - sign * force[friction.row],
                noise[friction.row]);
        }
    }
    const NearestPoint found = nearest_point(half_spaces, stresses.cols());
    if (found.conflict.empty()) dynamics.add_self_stress(stresses.lazyProduct(found.point));
    std::vector<ForceBound> conflict(found.conflict.size());
    std::ranges::transform(found.conflict, conflict.begin(), [&](std::size_t index) { return bounds[index]; });
    return conflict;
}

}  // namespace spinlab
