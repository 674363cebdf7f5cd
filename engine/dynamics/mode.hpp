#pragma once

#include <array>
#include <cstdint>

#include "engine/dynamics/constrained_system.hpp"
#include "engine/numerics/rotation.hpp"

namespace spinlab {

enum class Grip : std::uint8_t { apart, holding, slipping };

/// Where a slipping friction gets its direction from; see planar_slip.hpp.
enum class Steering : std::uint8_t { fixed, slip, push, arriving };

struct FrictionMode {
    Grip grip = Grip::apart;
    Steering steering = Steering::fixed;
    /// Friction acts against this, unless the steering finds its own direction.
    Vector2 direction = Vector2::Zero();
    /// It slips against its static limit, as in the instant of breaking away. Only a choice of mode tries this.
    bool breaking_away = false;
};

/// Which constraints are closed and which frictions hold. Between events it stays the same.
struct Mode {
    RowSet closed;
    std::array<FrictionMode, max_frictions> frictions;
};

/// A friction's one or two entries of a vector that is indexed by row.
[[nodiscard]] inline Vector2 along(const Friction& friction, const Vector& by_row) {
    return {by_row[friction.row], friction.planar ? by_row[friction.row + 1] : 0};
}

/// The force that a friction's coefficients multiply.
[[nodiscard]] inline double load_on(const Friction& friction, const Vector& force) {
    return friction.load_row ? force[*friction.load_row] : 1;
}

}  // namespace spinlab
