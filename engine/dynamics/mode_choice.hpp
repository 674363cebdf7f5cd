#pragma once

// Contacts affect each other, so their modes are chosen together: every combination is solved, the singular and the
// inconsistent are dropped, and of the rest the one that holds most is taken, and then the one that holds with most to
// spare. That lets the most overloaded contact slip.
//
// Kinetic friction is the result of slipping, so it may not be the excuse for it: a contact breaks away only if it
// would slip against its whole static limit. Those that do drop to kinetic friction, which may overload others, and the
// choice is made again until no more break away.

#include <optional>
#include <span>

#include "engine/dynamics/dynamics.hpp"

namespace spinlab {

/// What is already known at the instant of a choice.
struct ContactStatus {
    /// One-sided rows with no gap.
    RowSet touching;
    /// Frictions whose slip has just ended, whatever rounding has left of it.
    std::bitset<max_frictions> stopped;
    /// The mode that has just failed. It is taken again only if no other will do.
    std::optional<Mode> left;
    /// Modes that failed as soon as they were entered.
    std::span<const Mode> barred;
};

[[nodiscard]] std::optional<Mode> choose_mode(Dynamics& dynamics, const ContactStatus& status);

/// Whether a touching row is being run into.
[[nodiscard]] bool collides(const Dynamics& dynamics, RowSet touching);

/// Moves `dynamics` to the state just after the impact, in which every touching row takes part. False if there is no
/// consistent one.
[[nodiscard]] bool apply_impact(Dynamics& dynamics, RowSet touching);

/// How much more force a holding friction could give. Below zero it slips.
[[nodiscard]] double spare_friction(const Friction& friction, double coefficient, const Vector& force,
                                    const Vector& noise);

}  // namespace spinlab
