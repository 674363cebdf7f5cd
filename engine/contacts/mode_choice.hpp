#pragma once

// Contacts affect each other, so their modes are chosen together.
//
// Kinetic friction is the result of slipping, so it may not be the excuse for it: a contact breaks away only if it
// would slip against its whole static limit. Those that do drop to kinetic friction, which may overload others, and the
// choice is made again until no more break away.

#include "engine/contacts/mode_search.hpp"

namespace spinlab {

/// The problem of accelerations at the present state. `touching` are the one-sided rows with no gap. The slip of the
/// friction `stopped` has just ended, whatever rounding has left of it.
template <typename Size>
[[nodiscard]] ContactProblem<Size> problem_of_motion(BasicDynamics<Size>& dynamics,
                                                     const typename Size::RowSet& touching,
                                                     std::optional<int> stopped = {});

template <typename Size>
[[nodiscard]] std::optional<BasicMode<Size>> choose_mode(ContactProblem<Size> problem,
                                                         const Exclusions<Size>& exclusions = {});

}  // namespace spinlab
