#pragma once

// The sites of an approximate leg. All that could come to touch own rows, and each step picks those that count.

#include "scenes/mechanisms/motion/situation.hpp"

namespace spinlab::mechanism {

/// Gives rows to the sites that could touch while no point of a body moves further than its `travels`, by body. A
/// vertex that has sunk in by up to `depth` is still in front of its feature.
void find_near_sites(const Assembly& assembly, Situation& situation, std::span<const double> travels, double depth);

/// Whether a vertex stands in front of its feature, and faces it. A corner counts as `inset` this far into its body, so
/// that a block stands on another that is just as wide, but does not catch on one that is flush with its floor.
[[nodiscard]] bool faces(const Meeting& meeting, const Frame& frame, const Proximity& near, double inset);

}  // namespace spinlab::mechanism
