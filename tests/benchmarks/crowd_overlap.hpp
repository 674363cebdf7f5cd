#pragma once

#include "tests/benchmarks/crowd.hpp"

namespace spinlab::bench {

/// The deepest that a body sinks into another, the floor or a wall, as a share of the narrower body's width. It shares
/// no code with any engine. The corners of rectangles count as rounded with the radius `rounding`.
[[nodiscard]] double deepest_overlap(const Crowd& crowd, const CrowdFilm& film, double rounding);

}  // namespace spinlab::bench
