#include "engine/motion/first_integrals.hpp"

#include <Eigen/Eigenvalues>

#include "engine/model/tolerances.hpp"

namespace spinlab {

// One step of Newton's method, in shares of each entry's own value, so that tiny entries keep their digits.
std::optional<PackedState> on_first_integrals(const Model& model, const PackedState& state) {
    const auto drift_at = [&](const PackedState& packed) { return model.drift(unpacked(packed)); };
    const Vector2 drift = drift_at(state);
    if (drift.norm() <= Small::step_error) return state;

    constexpr double nudge = 1e-7;
    Eigen::Matrix<double, 2, PackedState::SizeAtCompileTime> slopes;
    for (int j = 0; j < state.size(); ++j) {
        slopes.col(j) = (drift_at(state + nudge * state[j] * PackedState::Unit(j)) - drift) / nudge;
    }
    Eigen::SelfAdjointEigenSolver<Eigen::Matrix2d> axes;
    axes.computeDirect(slopes.lazyProduct(slopes.transpose()));
    PackedState shares = PackedState::Zero();
    for (int k = 0; k < 2; ++k) {
        // Where two constants say almost the same, as in a steady motion, their difference is left alone.
        if (!(axes.eigenvalues()[k] > tolerance::minor)) continue;
        const Vector2 axis = axes.eigenvectors().col(k);
        shares -= slopes.transpose().lazyProduct(axis) * axis.dot(drift) / axes.eigenvalues()[k];
    }
    const PackedState kept = state + state.cwiseProduct(shares);
    const bool is_near = shares.norm() < 10 * tolerance::felt && drift_at(kept).norm() < 10 * tolerance::felt;
    return is_near ? std::optional(kept) : std::nullopt;
}

}  // namespace spinlab
