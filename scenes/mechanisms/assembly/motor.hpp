#pragma once

#include "scenes/mechanisms/description/keys.hpp"

namespace spinlab::mechanism {

/// A distance or an angle, with its first two derivatives.
struct Travel {
    double value = 0;
    double rate = 0;
    double acceleration = 0;
};

/// A prescribed motion.
struct Motor {
    struct Move {
        double by = 0;
        double start = 0;
        double until = 0;
    };

    double speed = 0;
    double acceleration = 0;
    std::vector<Move> moves;

    /// The entry `motor` of a part, if it has one. A motor that `turns` has its moves in degrees.
    [[nodiscard]] static std::optional<Motor> read(const Entries& part, bool turns);
    [[nodiscard]] static std::span<const Key> keys();

    /// `leg_start` decides whether a move is under way, so that the rounding of `t` cannot.
    [[nodiscard]] Travel at(double t, double leg_start) const;
    /// The first time after `t` at which a move starts or ends.
    [[nodiscard]] double next_switch(double t) const;
    [[nodiscard]] double typical_rate() const;
};

inline constexpr double never = std::numeric_limits<double>::infinity();

}  // namespace spinlab::mechanism
