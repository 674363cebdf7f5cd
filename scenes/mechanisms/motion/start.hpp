#pragma once

// What must be worked out and checked before a mechanism can move. Each fault is a MechanismError.

#include "scenes/mechanisms/assembly/assembly.hpp"

namespace spinlab::mechanism {

/// Gives every body its velocities: those that are given are kept, and the others follow from the joints, the belts and
/// their motors with the least kinetic energy.
void find_start_velocities(Assembly& assembly);

void require_no_overlap(const Assembly& assembly);
/// Massless parts may be there only if something determines how they move.
void require_determined_start(const Assembly& assembly);

}  // namespace spinlab::mechanism
