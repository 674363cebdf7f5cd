#pragma once

#include "scenes/mechanisms/assembly/live_travel.hpp"
#include "scenes/mechanisms/description/keys.hpp"

namespace spinlab::mechanism {

/// A prescribed motion.
struct Motor {
    struct Move {
        double by = 0;
        double start = 0;
        double until = 0;
    };

    struct Shake {
        double amplitude = 0;
        /// In rad/s and in radians.
        double pace = 0;
        double phase = 0;
    };

    double speed = 0;
    double acceleration = 0;
    std::vector<Move> moves;
    std::vector<Shake> shakes;
    std::vector<std::shared_ptr<const LiveTravel>> live;

    /// The entry `motor` of a part, if it has one. A motor that `turns` has its moves in degrees.
    [[nodiscard]] static std::optional<Motor> read(const Entries& part, bool turns);
    [[nodiscard]] static std::span<const Key> keys();

    /// `leg_start` decides whether a move is under way, so that the rounding of `t` cannot.
    [[nodiscard]] Travel at(double t, double leg_start) const;
    /// The first time after `t` at which a move or a piece of a live travel starts or ends.
    [[nodiscard]] double next_switch(double t) const;
    [[nodiscard]] double typical_rate() const;
    /// In a leg that starts at this time.
    [[nodiscard]] bool runs(double t) const;
    /// Why it cannot go on from this time, or nothing.
    [[nodiscard]] std::string fault(double t) const;
};

}  // namespace spinlab::mechanism
