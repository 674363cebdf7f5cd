#pragma once

#include "app/workbench/draft.hpp"

namespace spinlab::workbench {

/// A speed peaks twice in each swing. So a meter that is to read a period, and still watches a body's speed, is given
/// the place or the angle along which that body moves most.
void let_meter_watch_swing(const Draft& draft, Field& meter);

}  // namespace spinlab::workbench
