#pragma once

// Which contacts are closed, and which hold, is a complementarity problem. An impact is the same problem, with impulses
// for forces, the change of velocity for the acceleration, and each row's present rate for its bias.

#include <functional>
#include <optional>
#include <vector>

#include "engine/dynamics/dynamics.hpp"
#include "engine/model/tolerances.hpp"

namespace spinlab {

/// One change to a mode.
struct ModeChange {
    enum class Kind : std::uint8_t { close, hold, slip, change_side, open };
    Kind kind = Kind::open;
    /// The row that opens or closes, or else the number of the friction.
    int index = 0;
    /// Of a slip.
    double direction = 0;
    /// How badly the mode needs it, as a multiple of the noise.
    double urgency = 0;
};

template <typename Size>
struct ContactProblem {
    using Mode = BasicMode<Size>;

    BasicDynamics<Size>& dynamics;
    bool impact = false;
    typename Size::Vector force;
    typename Size::ByRow bias;
    /// One-sided rows that may be closed or open. The others are open.
    typename Size::RowSet undecided;
    /// By number, the frictions that may hold. The others slip the way they are going.
    typename Size::RowSet at_rest;
    /// Those of them that have not broken away, and so would slip against their static limit.
    typename Size::RowSet unbroken;
    /// In an impact, the rows of frictions whose slip it must end, whether their contacts then stay closed or not.
    typename Size::RowSet gripping;

    /// What a friction may do when these rows are closed, with holding first.
    void for_each_option(int friction, const typename Size::RowSet& closed,
                         const std::function<void(const FrictionMode&)>& use) const;
    [[nodiscard]] FrictionMode first_option(int friction, const typename Size::RowSet& closed) const;
    /// With these of the undecided rows closed, and every friction holding that may.
    [[nodiscard]] Mode holding_mode(const typename Size::RowSet& closed) const;
    /// Solves the mode. If it is consistent, this is the largest share of its limit that a holding friction uses. If it
    /// is not, the changes that would mend what it breaks are added to `remedies`.
    [[nodiscard]] std::optional<double> strain_of(const Mode& mode, std::vector<ModeChange>* remedies = nullptr) const;
};

/// How much more force a holding friction could give. Below zero it slips.
template <typename Values>
[[nodiscard]] double spare_friction(const Friction& friction, double coefficient, double preload, const Values& force,
                                    const Values& noise) {
    const double pressing = friction.two_sided ? std::abs(load_on(friction, force)) : load_on(friction, force, preload);
    const double load = pressing + (friction.load_row ? noise[*friction.load_row] : 0);
    return coefficient * load * (1 + tolerance::noise) + along(friction, noise).sum() - along(friction, force).norm();
}

}  // namespace spinlab
