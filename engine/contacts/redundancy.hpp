#pragma once

// Where contacts are redundant, statics leaves their forces open: any self-stress may be added.

#include "engine/dynamics/dynamics.hpp"

namespace spinlab {

/// Of the forces that give the same motion as those of the last solve, the allowed ones with the least sum of squares.
/// That solve must be of this mode. Afterwards the last solve is of the mode as it is seen.
[[nodiscard]] Eigen::VectorXd least_forces(BasicDynamics<Large>& dynamics, const BasicMode<Large>& mode);

}  // namespace spinlab
