#pragma once

// The mode that very stiff contacts take.
//
// Every row is given a trace of compliance, so that a force must come from a load and no self-stress can come from
// nothing. All contacts start out pulled apart, where none has a force, and are then let together. On the way the
// forces change linearly until one contact closes, opens, grips or slips, so the whole way is a short series of pivots.
// This is Lemke's method. For impulses it always arrives. For forces it may turn back, and that is Painlevé's paradox.

#include "engine/contacts/contact_problem.hpp"

namespace spinlab {

/// `compliance` is a share of a typical mobility. The mode is right to about that share, and has yet to be tested.
[[nodiscard]] std::optional<BasicMode<Large>> stiff_limit(const ContactProblem<Large>& problem, double compliance);

}  // namespace spinlab
