#pragma once

#include "app/explore/solving/curve.hpp"

namespace spinlab::solving {

/// Tells roots, touches, stretches and jumps apart, once the search has closed in on each change of standing. It makes
/// further trials to do so, and to find the last digits.
[[nodiscard]] Findings read_findings(Curve& curve, Range searched);

}  // namespace spinlab::solving
