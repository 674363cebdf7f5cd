#pragma once

// Where a linkage lies flat, its rows are redundant for an instant and two branches of its motion cross. Close by, the
// least error in a state is magnified without bound, so ordinary steps cannot get there. But the motion along the
// branch that keeps the velocity is smooth. One step of Gauss collocation bridges the place, with all its nodes well
// clear of it.

#include "engine/dynamics/dynamics.hpp"
#include "engine/numerics/dop853.hpp"

namespace spinlab {

class DeadCentreWatch {
public:
    using DenseStep = BasicDenseStep<Eigen::VectorXd>;

    /// For a new mode.
    void forget() { *this = {}; }
    /// Call this after each step, whose end the last solve must be of. It gives the length of a bridge, if a dead
    /// centre is near enough for one.
    [[nodiscard]] std::optional<double> span_ahead(const BasicDynamics<Large>& dynamics, double last_step);

private:
    std::optional<SparseLu::Determinant> last_;
    /// The step before the last, and the logarithm of the factor by which the determinant fell in it.
    double earlier_step_ = 0;
    double earlier_fall_ = 0;
};

/// From the present state of `dynamics`, which is left anywhere. Empty if the motion over that span is not smooth.
[[nodiscard]] std::optional<DeadCentreWatch::DenseStep> bridge(BasicDynamics<Large>& dynamics,
                                                               const BasicMode<Large>& mode, double span);

/// The rate of the state within a bridge.
[[nodiscard]] Eigen::VectorXd rate_on_bridge(const DeadCentreWatch::DenseStep& step, double offset);

}  // namespace spinlab
