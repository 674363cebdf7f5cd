#pragma once

// The way out when each change of contact can no longer be followed: short steps, in which all contacts act by
// impulses. A step is Andersen's RATTLE. Its first impulses leave no overlap at its end, and its second ones leave no
// approach there, and give the rebounds. What energy is missing then is heat.

#include <stop_token>

#include "scenes/mechanisms/motion/boundaries.hpp"
#include "scenes/mechanisms/motion/gate_watch.hpp"
#include "scenes/mechanisms/motion/leg_record.hpp"

namespace spinlab::mechanism {

struct CrowdLeg {
    std::shared_ptr<const LegRecord> record;
    /// At its end. It is no crowd any more if that has settled or come apart.
    Situation next;
    Handover handover;
    /// Why no further step could be taken, or nothing.
    std::string failure;
};

/// Goes on from a situation that is a crowd's. It lands on `next_switch`, but only stops at `horizon`.
[[nodiscard]] CrowdLeg simulate_crowd(const Assembly& assembly, Situation situation, double next_switch, double horizon,
                                      std::span<GateWatch> gates);

}  // namespace spinlab::mechanism
