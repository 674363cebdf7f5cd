#pragma once

#include "app/workbench/revision.hpp"

namespace spinlab::workbench {

/// These parts, dragged from one place to another. What is nearest to the pointer snaps.
[[nodiscard]] Edit moved(const Draft& draft, const Names& names, const Vector2& from, const Vector2& to,
                         const Scale& scale);
/// The same by an exact distance.
[[nodiscard]] Design nudged(const Draft& draft, const Names& names, const Vector2& by);

/// Where a body's middle comes to be, unless it takes a seat on a track.
[[nodiscard]] Spot spot_for(const Draft& draft, const Profile& profile, const Vector2& middle, const Names& ignored,
                            const Scale& scale);

/// These parts, with every joint, rope and load that names no other.
[[nodiscard]] Names with_inner_links(const Draft& draft, Names names);

}  // namespace spinlab::workbench
