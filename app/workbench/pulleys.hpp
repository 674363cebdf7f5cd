#pragma once

#include "app/workbench/revision.hpp"

namespace spinlab::workbench {

/// How a pulley is held.
enum class Mount : std::uint8_t { fixed, movable, peg };

[[nodiscard]] Mount mount_of(const Draft& draft, std::string_view pulley);
void set_mount(Revision& revision, const std::string& pulley, Mount mount);

/// A rope could not move over a disc that cannot turn. So wherever the revision has brought the two together, it
/// gives them `mu = 0`.
void smooth_new_pegs(Revision& revision);

/// Whether a fault is only that of an ideal pulley which has no rope yet.
[[nodiscard]] bool waits_for_rope(const Draft& draft, const MechanismError& fault);

}  // namespace spinlab::workbench
