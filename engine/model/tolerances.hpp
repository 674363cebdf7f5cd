#pragma once

// Every threshold of the dynamics. Each is relative to a typical size that the model states, unless it says otherwise.
namespace spinlab::tolerance {

// Integration.
/// The error allowed in one step, of a small model and of a large one. Both leave ten digits in a run.
inline constexpr double step = 2e-13;
inline constexpr double large_step = 1e-12;
/// A large model is put back on its constraints when it has drifted this far. A small one allows only a step's error.
inline constexpr double drift = 1e-12;
/// It is never moved further than this for that.
inline constexpr double largest_correction = 1e-5;
/// Nor further than this, while its gaps still count as closed.
inline constexpr double needless_correction = 1e-9;
/// A step may be this far off a closed contact between its ends, and a correction or an impact may miss this much
/// energy.
inline constexpr double stray = 1e-10;
/// A step that is this share of its phase's age, or this many seconds, makes no headway.
inline constexpr double shortest_step = 1e-15;
inline constexpr double no_time = 1e-100;
/// A step whose event lies within this share of its start is taken again, shorter.
inline constexpr double early_crossing = 1e-4;
/// A first integral that cannot be brought nearer than this to its value is lost, and the run stops.
inline constexpr double lost_integral = 1e-7;
/// First integrals count as one where their gradients differ by less than the root of this.
inline constexpr double same_integral = 1e-4;
/// Spins that differ in direction by less than this share one axis.
inline constexpr double steady_axis = 1e-14;

// The linear system.
/// A sum this small beside its terms is zero but for rounding. Unlike a test on pivots, this does not depend on units.
inline constexpr double cancelled = 1e-13;
/// Rounding may change a force by this share of the terms that make it up.
inline constexpr double force_rounding = 0x1p-46;
/// A pivot or an inertia that is at least this share of the largest costs no digits that count.
inline constexpr double well_conditioned = 1e-3;
/// Stands in for a mass of zero where masses are compared, in kilograms.
inline constexpr double no_mass = 1e-200;
/// A row of a large model that differs from a sum of others by less than this is redundant.
inline constexpr double redundant = 1e-6;
/// A massless velocity that the rows tie to the others by less than this is not determined.
inline constexpr double loose = 1e-5;
/// A motion of a large model with less than this share of the typical inertia has none.
inline constexpr double no_inertia = 1e-14;
/// A wheel with no inertia that nothing turns is given this share of the typical inertia.
inline constexpr double trace_of_inertia = 1e-12;
/// The errors of a large model's state may change any force by this share of the largest.
inline constexpr double force_error = 1e-11;
/// A reaction that is this many times the typical force costs digits, which a second solve wins back.
inline constexpr double great_reaction = 100;
/// A row with less than this part in a self-stress has none.
inline constexpr double uninvolved = 1e-8;

// Contacts.
/// A force this close to its limit is on it, and holds. With no slack, rounding would decide.
inline constexpr double tie = 1e-12;
/// A row this slow is at rest.
inline constexpr double rate = 1e-12;
/// A gap this small is closed.
inline constexpr double gap = 1e-11;
/// An acceleration this small has no sign.
inline constexpr double acceleration = 1e-9;
/// A rebound this slow is none, which ends an endless series of bounces.
inline constexpr double rebound = 1e-11;
inline constexpr double compliance = 1e-6;
inline constexpr double slight = 1e-9;
inline constexpr double unseen_hop = 1e-5;
/// An impact this slow may be only the error of a step or of a file's numbers.
inline constexpr double felt = 1e-8;
/// Pairs whose speeds of approach differ by less than this share strike together.
inline constexpr double simultaneous = 1e-9;
/// Friction that magnifies its own load by more than the inverse of this is to blame if the run cannot go on.
inline constexpr double jamming = 1e-4;
/// It cannot go on once that has cut its steps down to this share of the time so far.
inline constexpr double standing_clock = 1e-13;
/// Where friction magnifies it by more than the inverse of this, the load has no finite value.
inline constexpr double jammed = 1e-14;

// The search for events within a step.
/// Samples of a gap have missed nothing if they predict it this well between them, or to this share of its least value.
inline constexpr double sampling = 1e-6;
inline constexpr double sampling_of_clearance = 1e-4;
/// Those of a force must predict it to this share of its least value or of its range, or to this multiple of its noise.
inline constexpr double sampling_of_force = 1e-2;
inline constexpr double sampling_of_noise = 1e3;
/// A step is not cut into smaller shares than this for a gap, and for a force.
inline constexpr double finest_sampling = 1e-6;
inline constexpr double finest_sampling_of_force = 0x1p-12;

// Slip in a plane; see planar_slip.hpp. These are angles, unless they say otherwise.
/// A direction of friction that changes by less than this in one turn has settled.
inline constexpr double settled = 1e-14;
/// A push this near to a slip does not turn it.
inline constexpr double straight = 1e-13;
/// A slip is handed to its push when it is this near to it, and taken back when it has strayed this far.
inline constexpr double aligned = 1e-12;
inline constexpr double misaligned = 1e-9;
/// A slip that swings round in this share of the time that it has lasted is too quick to follow step by step.
inline constexpr double stiff = 1e-3;
/// A slip this slow is in its last instant.
inline constexpr double nearly_stopped = 1e-10;

}  // namespace spinlab::tolerance
