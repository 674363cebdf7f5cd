#pragma once

// Why a run must stop at a live formula, as the end of a sentence. Each is empty if it need not.

#include "scenes/mechanisms/motion/leg_model.hpp"

namespace spinlab::mechanism {

/// In this instant.
[[nodiscard]] std::string formula_fault(const LegModel& model, const Frame& frame);
[[nodiscard]] std::string formula_fault(const Assembly& assembly, const Situation& situation);
/// Of a leg that could not go on. A formula is to blame if it has no value right after that, or grows without bound
/// `within` this time.
[[nodiscard]] std::string fault_ahead(const LegTrajectory& leg, double within);

}  // namespace spinlab::mechanism
