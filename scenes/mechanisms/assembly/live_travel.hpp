#pragma once

#include <deque>
#include <mutex>
#include "engine/numerics/chebyshev.hpp"
#include "scenes/mechanisms/assembly/travel.hpp"
#include "scenes/mechanisms/description/amount.hpp"

namespace spinlab::mechanism {

/// The travel from rest that an acceleration gives, which is a formula of the time. It is integrated in pieces, as far
/// as anyone has asked. Any thread may do so.
class LiveTravel {
public:
    explicit LiveTravel(std::shared_ptr<const LiveFormula> acceleration) : acceleration_(std::move(acceleration)) {}

    [[nodiscard]] const LiveFormula& formula() const { return *acceleration_; }
    /// The piece in which the leg has started goes on smoothly beyond its end.
    [[nodiscard]] Travel at(double t, double leg_start) const { return piece_at(leg_start).at(t); }
    [[nodiscard]] double end_of_piece(double t) const { return piece_at(t).end; }
    /// False from the time on at which the formula has no value.
    [[nodiscard]] bool goes_on(double t) const { return piece_at(t).end != never; }

private:
    struct Piece {
        double start = 0;
        double end = never;
        /// Half of the time over which its sums go from −1 to 1.
        double half = 1;
        Travel first;
        Chebyshev acceleration;
        Chebyshev rate;
        Chebyshev value;

        [[nodiscard]] Travel at(double t) const;
    };

    [[nodiscard]] const Piece& piece_at(double t) const;
    [[nodiscard]] Piece next_piece() const;

    std::shared_ptr<const LiveFormula> acceleration_;
    mutable std::mutex mutex_;
    mutable std::deque<Piece> pieces_;
};

}  // namespace spinlab::mechanism
