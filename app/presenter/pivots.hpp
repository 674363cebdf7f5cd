#pragma once

#include "scenes/picture.hpp"

namespace spinlab::presenter {

/// A point about which angular momentum is taken.
struct Pivot {
    std::string label;
    Vector3 at = Vector3::Zero();
    Vector3 drawn_at = Vector3::Zero();
};

/// The picture's own, or else the origin, and last the centre of mass of all its bodies.
[[nodiscard]] std::vector<Pivot> pivots_of(const Picture& picture);
/// It counts those at the `start`, which stay where they are when a pin lets go. The centre of mass is that of `now`.
[[nodiscard]] Pivot pivot_of(const Picture& start, const Picture& now, std::size_t index);

}  // namespace spinlab::presenter
