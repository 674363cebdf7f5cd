#pragma once

#include "scenes/mechanisms/parts/kind.hpp"

namespace spinlab::mechanism {

/// A weld of two bodies as they stand when it takes hold. Unless both are points, its first two rows carry the force on
/// the first body, along x and y.
[[nodiscard]] std::shared_ptr<Link> weld_of(const Assembly& assembly, int first, int second);

/// Welds a body to the one that it is `fixed_to`, if any.
void weld_as_fixed(const Workpiece& body);

}  // namespace spinlab::mechanism
