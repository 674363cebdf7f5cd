#pragma once

// Every threshold of the dynamics is one of these. Each is a share of a typical size that the model states.
namespace spinlab::tolerance {

/// What rounding leaves of a sum, beside its terms.
inline constexpr double rounding = 0x1p-46;
/// The error of one step, and so of any state. A row this slow is at rest, and a force this near its limit is on it.
inline constexpr double noise = 1e-12;
/// What a class could just see.
inline constexpr double visible = 1e-2;

// A decision must not rest on the errors of the one before it, so each of these stands clear of the last.
/// A sum this small beside its terms is zero. Unlike a test on pivots, this does not depend on units.
inline constexpr double cancelled = noise / 10;
/// What the errors of several steps add up to. A gap, a rebound or a force this small is none.
inline constexpr double drift = 10 * noise;
/// The ten digits of a run. No step may stray further between its ends, and no impact may miss more energy.
inline constexpr double accuracy = 10 * drift;
/// Values that differ by less are alike, and an acceleration this small has no sign.
inline constexpr double slight = 10 * accuracy;
/// An effect this small may be only the error of a file's numbers, so it is no event.
inline constexpr double felt = 10 * slight;

// Near a tangency, an error in a distance shows as its root in an angle or a speed.
/// The root of `noise`. Rows that differ by less are redundant, and contacts that yield by less are rigid.
inline constexpr double compliance = 1e-6;
/// The root of `accuracy`: the speed of a hop that is too low for a gap to show.
inline constexpr double unseen = 1e-5;
/// The root of `felt`. A part this small beside its whole is lost in the whole's errors.
inline constexpr double minor = 1e-4;
/// The root of `compliance`. A pivot or an inertia with this share of the largest costs no digits that count.
inline constexpr double well_conditioned = 1e-3;

/// Stand in for zero where masses are compared, in kilograms, and for the shortest step, in seconds.
inline constexpr double no_mass = 1e-200;
inline constexpr double no_time = 1e-100;

}  // namespace spinlab::tolerance
