#pragma once

// The law of impact.
//
// - A pair that approaches gets Newton's restitution. Friction stops its slip if the kinetic coefficient times the
//   normal impulse can, and otherwise opposes the slip that remains.
// - Two-sided rows, and one-sided rows with no restitution, take every impact together. Of the pairs that bounce, the
//   one that approaches fastest goes first, and ties go together. The others take no impulse meanwhile, so that
//   Newton's cradle sends off one ball for one.
// - With friction, Newton's law can add energy. The restitution is then lowered until it does not.
// - A chain of impacts that does not end is finished with no restitution.

#include "engine/model/mode.hpp"

namespace spinlab {

template <typename Size>
class BasicDynamics;

/// What happened in one instant.
template <typename Size>
struct Impact {
    double t = 0;
    /// The one-sided rows that were run into, and those of them that rebounded.
    typename Size::RowSet struck;
    typename Size::RowSet rebounded;
    /// Those that were run into far faster than rounding could explain.
    typename Size::RowSet felt;
    /// The length of the chain, and whether it had to be finished with no restitution.
    int count = 0;
    bool was_cut_short = false;
};

/// Whether a touching row is being run into, or a two-sided one is moving.
template <typename Size>
[[nodiscard]] bool collides(const BasicDynamics<Size>& dynamics, const typename Size::RowSet& touching);

/// Moves `dynamics` to the state in which nothing collides any more. Empty if an impact has no consistent result.
/// A touching row parts only above `least_rebound` times its typical rate.
template <typename Size>
[[nodiscard]] std::optional<Impact<Size>> apply_impacts(BasicDynamics<Size>& dynamics,
                                                        const typename Size::RowSet& touching, double least_rebound);

}  // namespace spinlab
