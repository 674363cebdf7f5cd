#pragma once

// A motion that returns close to an unstable steady one, as a body spun about its middle axis does, lingers there for a
// time that depends on the logarithm of a tiny constant of the motion. The ordinary errors of the swing in between
// would swamp that constant. But as the motion closes in again, the constant's terms shrink, and their rounding with
// them. So a state that is put back on the constant after every step arrives with all the digits that it needs.

#include <optional>

#include "engine/model/model.hpp"

namespace spinlab {

/// The nearest state at which the model has no `drift`, or nothing if there is none nearby.
[[nodiscard]] std::optional<PackedState> on_first_integrals(const Model& model, const PackedState& state);

}  // namespace spinlab
