#pragma once

#include "app/web/player/reply.hpp"
#include "app/web/visit.hpp"

namespace spinlab::web {

/// All of a visit. The page shows its switches from this, and hands it to a new player when it gives up a long run.
[[nodiscard]] Json snapshot_of(const Visit& visit);
/// Takes whichever of a snapshot's entries are there. Throws an InputError for a step or a setting that the lesson does
/// not have.
void take(Visit& visit, const Json& entries);

}  // namespace spinlab::web
