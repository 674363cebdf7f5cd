#pragma once

// A slip u in a plane obeys u' = b − k u/|u|, with b the push of all other forces and k the braking. That is stiff as
// u dies and undefined as it starts, so the direction of friction is found in one of four ways:
//
//   fixed     while b lies along u, which then does not turn;
//   slip      against u, in steps short enough that u cannot pass through zero;
//   push      against b, once u has lined up with b, and at a breakaway;
//   arriving  for the last instant. k|u| + b·u falls at the steady rate k² − |b|², so the time left is their ratio T,
//             and friction against (u + b T)/(k T) brings u to zero exactly then.
//
// A slip swings into line with b in about the time |u|/k. One that stays tiny while b turns, as near a threshold, would
// need steps as short as that. It is steered by the push instead, and the sideways slip that gathers is taken out now
// and then by the impulse that friction would have given.

#include "engine/dynamics/dynamics.hpp"

namespace spinlab {

/// Lets each fixed direction follow its slip, if that is about to turn. The last solve must be of this mode.
void steer_at_start(Dynamics& dynamics, Mode& mode);

struct SteeringAdvice {
    bool changed = false;
    double longest_step = std::numeric_limits<double>::infinity();
};

/// Reviews each direction that follows its slip, before a step. The mode has lasted for the time `age`.
[[nodiscard]] SteeringAdvice steer_before_step(Dynamics& dynamics, Mode& mode, double age);

/// Turns a slip back into line with its push, if it swings faster than it took to stray. Otherwise false.
[[nodiscard]] bool realign(Dynamics& dynamics, const Mode& mode, int friction, double straying_time);

}  // namespace spinlab
