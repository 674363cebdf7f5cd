#pragma once

#include "engine/numerics/vectors.hpp"
#include "scenes/mechanisms/description/mechanism.hpp"

namespace spinlab::test {

/// A map of the plane that keeps shapes. It mirrors x, turns, scales and shifts, in that order.
struct Similarity {
    bool mirrors = false;
    double degrees = 0;
    double scale = 1;
    Vector2 shift = Vector2::Zero();

    [[nodiscard]] Vector2 direction(const Vector2& stated) const;
    [[nodiscard]] Vector2 place(const Vector2& stated) const { return scale * direction(stated) + shift; }
    /// Masses and accelerations stay as they are, so times go with the root of the lengths.
    [[nodiscard]] double time(double stated) const;

    /// Maps all parts and the duration, but not gravity. A smooth curve cannot be turned, since it is a function of x.
    [[nodiscard]] Mechanism image_of(Mechanism mechanism) const;
};

}  // namespace spinlab::test
