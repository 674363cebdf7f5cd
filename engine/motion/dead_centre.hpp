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

    struct Advice {
        /// An ordinary step must end well short of a dead centre.
        double longest_step = std::numeric_limits<double>::infinity();
        /// The length of a bridge, if one is near enough for that.
        std::optional<double> span;
    };

    /// For a new mode.
    void forget() { last_.reset(); }
    /// Call this before each step. The last solve must be of its start, and is so afterwards.
    [[nodiscard]] Advice look_ahead(BasicDynamics<Large>& dynamics, const BasicMode<Large>& mode);

private:
    std::optional<Determinant> last_;
};

/// From the present state of `dynamics`, which is left anywhere. Empty if the motion over that span is not smooth
/// beside these typical `sizes` of a packed state.
[[nodiscard]] std::optional<DeadCentreWatch::DenseStep> bridge(BasicDynamics<Large>& dynamics,
                                                               const BasicMode<Large>& mode, double span,
                                                               const Eigen::VectorXd& sizes);

/// The rate of the state within a bridge.
[[nodiscard]] Eigen::VectorXd rate_on_bridge(const DeadCentreWatch::DenseStep& step, double offset);

}  // namespace spinlab
