#pragma once

#include "engine/motion/trajectory.hpp"

namespace spinlab {

/// Adds the events that the model has named for this change of mode. At the start there is no mode `before`. `struck`
/// are the rows that have just been run into.
void report_change(const Structure& structure, const Mode* before, const Mode& after, RowSet struck, double t,
                   std::vector<Event>& events);

}  // namespace spinlab
