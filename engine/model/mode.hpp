#pragma once

#include <cstdint>

#include "engine/model/model.hpp"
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
    /// It slips against its static limit, as in the instant of breaking away. It lasts only where the row is locked.
    bool breaking_away = false;
    /// The sign of a slipping friction's load. Only a two-sided one may have −1.
    double side = 1;
};

/// Which constraints are closed and which frictions hold. Between events it stays the same.
template <typename Size>
struct BasicMode {
    typename Size::RowSet closed;
    typename Size::template PerFriction<FrictionMode> frictions;
    /// Rows that are open or slip, but that the held ones keep from moving. That is how redundant contacts stay within
    /// their limits: the corner of a block that bears little slips in name, while the other corner holds.
    typename Size::RowSet locked;

    /// With everything open.
    [[nodiscard]] static BasicMode apart(const Structure& structure) {
        return {{}, Size::per_friction(structure.frictions.size(), FrictionMode())};
    }

    /// With the locked rows closed or holding, as they are to the eye.
    [[nodiscard]] BasicMode as_seen(const Structure& structure) const {
        BasicMode seen{closed, frictions};
        if (!locked.any()) return seen;
        for (const Constraint& each : structure.constraints)
            seen.closed.set(each.row, closed[each.row] || locked[each.row]);
        for (std::size_t i = 0; i < structure.frictions.size(); ++i) {
            if (locked[structure.frictions[i].row]) seen.frictions[i] = {Grip::holding};
        }
        return seen;
    }
};
using Mode = BasicMode<Small>;

/// A friction's one or two entries of a vector that is indexed by row.
template <typename Values>
[[nodiscard]] Vector2 along(const Friction& friction, const Values& by_row) {
    return {by_row[friction.row], friction.planar ? by_row[friction.row + 1] : 0};
}

/// The force that a friction's coefficients multiply.
template <typename Values>
[[nodiscard]] double load_on(const Friction& friction, const Values& force, double preload = 1) {
    double load = friction.load_row ? force[*friction.load_row] : preload;
    if (!friction.first_wrap) return load;
    for (int row = *friction.first_wrap; row < friction.row; ++row) load += force[row];
    return load + force[friction.row] / 2;
}

}  // namespace spinlab
