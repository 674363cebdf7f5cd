#pragma once

namespace spinlab::bench {

/// Rods of 1 m and 1 kg, pinned end to end and to the room, that are let go level and do not collide.
struct Chain {
    int rods = 2;
    double duration = 1.5;
};

struct ChainEnd {
    double last_angle = 0;
    /// It starts at zero.
    double energy = 0;
};

[[nodiscard]] ChainEnd chain_in_box2d(const Chain& chain, double step);

}  // namespace spinlab::bench
