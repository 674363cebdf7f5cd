#pragma once

// Where held rows are redundant, statics leaves their forces open: any self-stress may be added. The contacts hold if
// some choice keeps every one-sided force pushing and every friction within its cone.

#include "engine/dynamics/dynamics.hpp"

namespace spinlab {

/// One of the bounds on the forces of a mode.
struct ForceBound {
    /// The row of a constraint that may only push, or the number of a friction that holds.
    int index = 0;
    /// For a friction, the sign of the force that is bounded. For a constraint, 0.
    int sign = 0;
};

/// Gives the last solve the allowed forces with the least sum of squares. If there are none, it leaves the forces as
/// they are and names bounds that cannot all be kept. The loads of slipping frictions stay, since the motion depends on
/// them. So do those of the frictions whose numbers are in `kept_loads`. In an `impact`, the kinetic coefficients are
/// the bounds.
[[nodiscard]] std::vector<ForceBound> share_forces(BasicDynamics<Large>& dynamics, const BasicMode<Large>& mode,
                                                   const Eigen::VectorXd& noise, bool impact = false,
                                                   const Large::RowSet& kept_loads = {});

}  // namespace spinlab
