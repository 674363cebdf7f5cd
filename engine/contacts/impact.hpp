#pragma once

// The law of impact.
//
// - A pair that approaches gets Newton's restitution. Friction stops its slip if the kinetic coefficient times the
//   normal impulse can, and otherwise opposes the slip that remains. A friction that never slips always stops it.
// - Two-sided rows, and one-sided rows with no restitution, take every impact together. Of the pairs that bounce, the
//   one that approaches fastest goes first, and ties go together. The others take no impulse meanwhile, so that
//   Newton's cradle sends off one ball for one.
// - With friction, Newton's law can add energy. The restitution is then lowered until it does not.
// - A chain of impacts is followed to its end, or until it is a crowd's.

#include "engine/contacts/rattle.hpp"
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
    /// The length of the chain.
    int count = 0;
};

/// Whether a touching row is being run into, or a two-sided one is moving.
template <typename Size>
[[nodiscard]] bool collides(const BasicDynamics<Size>& dynamics, const typename Size::RowSet& touching);

/// Moves `dynamics` to the state in which nothing collides any more, or in which the `rattle` has become a crowd's.
/// With no rattle, a long chain is finished with no restitution. Empty if an impact has no consistent result.
template <typename Size>
[[nodiscard]] std::optional<Impact<Size>> apply_impacts(BasicDynamics<Size>& dynamics,
                                                        const typename Size::RowSet& touching, Rattle* rattle);

/// An impulse from outside, by velocity, as the first link of a chain. It leaves the pairs that bounce for later. False
/// if it has no consistent result.
[[nodiscard]] bool apply_impulse(BasicDynamics<Large>& dynamics, Large::RowSet touching,
                                 const Eigen::VectorXd& impulse);

/// Where friction digs a sliding contact in, no finite force can bear it. This applies the impulse that ends such a
/// slip, as when chalk hops. False if there is none.
[[nodiscard]] bool end_jammed_slip(BasicDynamics<Large>& dynamics, const Large::RowSet& touching);

}  // namespace spinlab
