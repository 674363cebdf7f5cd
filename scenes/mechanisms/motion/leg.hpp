#pragma once

#include <stop_token>

#include "scenes/mechanisms/motion/gate_watch.hpp"
#include "scenes/mechanisms/motion/leg_record.hpp"
#include "scenes/mechanisms/motion/touches.hpp"

namespace spinlab::mechanism {

/// All that a leg depends on.
struct LegStart {
    Situation situation;
    SiteChange change;
};

struct LegResult {
    /// Null if it could not start.
    std::shared_ptr<const LegRecord> record;
    /// Empty if the run ends here.
    std::optional<LegStart> next;
    /// It has gone as far as it was asked to.
    bool is_at_horizon = false;
    /// It had to leave the motion to the next leg, so its last mode means nothing.
    bool gave_up = false;
    /// Why the run must stop, or nothing.
    std::string failure;
    /// The body whose motion nothing determines, if that is the failure.
    std::optional<int> undetermined;
    /// The link whose end has ended the run.
    std::string_view ended_link;
};

/// The same start gives the same leg, but that it stops at the `horizon` or at a gate that ends the run.
[[nodiscard]] LegResult simulate_leg(const Assembly& assembly, const LegStart& start, double horizon,
                                     std::span<GateWatch> gates = {}, const std::stop_token& stop = {});

/// A massless body among these whose first motion nothing determines.
[[nodiscard]] std::optional<int> undetermined_at_start(const Assembly& assembly, std::vector<int> bodies);

}  // namespace spinlab::mechanism
