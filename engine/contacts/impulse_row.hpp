#pragma once

#include <cstdint>
#include <optional>

namespace spinlab {

/// One row's part in a short step.
struct ImpulseRow {
    enum class Kind : std::uint8_t { idle, joint, contact, friction };

    Kind kind = Kind::idle;
    /// The row is met when its rate J u plus this is zero, or for a contact no less.
    double offset = 0;
    /// A friction's impulse is at most this, times that of the row `load` or else the `preload`.
    double coefficient = 0;
    int load = -1;
    /// Of a rope's wrap, as in `Friction`.
    std::optional<int> first_wrap;
    double preload = 1;
    /// A contact's least impulse, or the limit that a friction had in the last round.
    double bound = 0;
    /// The result, and the first guess for the next solve.
    double impulse = 0;
    /// Whether it was met, and not open or slipping.
    bool is_held = false;
};

}  // namespace spinlab
