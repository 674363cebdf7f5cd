#pragma once

// A slip u in a plane obeys u' = b − A u/|u|, with b the push of all other forces and A the braking; see
// slip_balance.hpp. That is stiff as u dies and undefined as it starts, so the direction of friction is found in one of
// four ways:
//
//   fixed     while u' lies along u, which then does not turn;
//   slip      against u, in steps short enough that u cannot pass through zero;
//   push      against the steady direction, at a breakaway and once u has lined up with it. On a ball it is that of b;
//   arriving  for the last instant, with a constant friction that brings u exactly to zero, unless b changes first.
//
// A slip swings into line in about the time |u|/|A|. One that stays tiny while b turns, as near a threshold, would need
// steps as short as that. It is steered by the push instead, and the sideways slip that gathers is taken out now and
// then by the impulse that friction would have given.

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
