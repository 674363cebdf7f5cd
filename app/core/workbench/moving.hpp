#pragma once

#include "app/core/workbench/revision.hpp"

namespace spinlab::workbench {

/// These parts, dragged from one place to another. What is nearest to the pointer snaps.
[[nodiscard]] Edit moved(const Draft& draft, const Names& names, const Vector2& from, const Vector2& to,
                         const Scale& scale);
/// The same by an exact distance.
[[nodiscard]] Design nudged(const Draft& draft, const Names& names, const Vector2& by);

/// The figure of a disc, a block or a point that is being put somewhere.
struct Profile {
    /// From its middle.
    Polyline corners;
    double radius = 0;
    /// Of its middle, when it stands on a track.
    double height = 0;
    /// A rope would go round it, so it lines up by its rim and stands on nothing.
    bool is_pulley = false;
};
/// Where its middle comes to be, unless it takes a seat on a track.
[[nodiscard]] Spot spot_for(const Draft& draft, const Profile& profile, const Vector2& middle, const Names& ignored,
                            const Scale& scale);

/// These parts, with every joint, rope and load that names no other.
[[nodiscard]] Names with_inner_links(const Draft& draft, Names names);

}  // namespace spinlab::workbench
