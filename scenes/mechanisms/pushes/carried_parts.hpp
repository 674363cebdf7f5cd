#pragma once

#include "scenes/mechanisms/description/formulas.hpp"
#include "scenes/mechanisms/motion/situation.hpp"

namespace spinlab::mechanism {

/// The parts of an assembly, rewritten so that they start as the bodies stand in this situation.
[[nodiscard]] Field carried_parts(Field parts, Assembly assembly, const Situation& posed, Formulas& formulas);

}  // namespace spinlab::mechanism
