#pragma once

// Nothing before a blow depends on its impulse. So while its arrow is dragged, each run takes those legs from the one
// before, and is the same bit for bit as if it had worked them out.

#include "scenes/mechanisms/motion/leg.hpp"

namespace spinlab::mechanism {

/// The first legs of a run, in the order in which they were worked out.
struct Rehearsal {
    struct Leg {
        double start = 0;
        LegResult result;
        std::vector<GateWatch> gates;
    };

    Settings settings;
    /// The legs refer to it. Its blows may be those of an earlier run.
    std::shared_ptr<const Assembly> assembly;
    /// The run's own.
    std::vector<std::shared_ptr<const Link>> blows;
    /// The time of the last blow by hand. Later legs are not kept.
    double until = 0;
    std::vector<std::shared_ptr<const Leg>> legs;
};

/// For a run of these settings, with all the legs of an `earlier` one that are also its own.
[[nodiscard]] Rehearsal rehearsal_for(const Settings& settings, Assembly assembly, const Rehearsal* earlier);

}  // namespace spinlab::mechanism
