#pragma once

// Every threshold of the engine. Each is relative to a typical size that the model states.
namespace spinlab::tolerance {

/// The error allowed in one step.
inline constexpr double step = 2e-13;
/// A force this close to its limit is on it, and holds. With no slack, rounding would decide.
inline constexpr double tie = 1e-12;
/// A row this slow is at rest.
inline constexpr double rate = 1e-12;
/// A gap this small is closed.
inline constexpr double gap = 1e-11;
/// Samples of a gap or a mark that predict it this well between them have missed nothing.
inline constexpr double sampling = 1e-6;
/// An acceleration this small has no sign.
inline constexpr double acceleration = 1e-9;
/// A rebound this slow is none, which ends an endless series of bounces.
inline constexpr double rebound = 1e-11;
/// Friction that magnifies its own load by more than the inverse of this is to blame if the run cannot go on.
inline constexpr double jamming = 1e-4;
/// A first integral that cannot be brought nearer than this to its value is lost, and the run stops.
inline constexpr double lost_integral = 1e-7;

// Slip in a plane; see planar_slip.hpp.
inline constexpr double straight = 1e-13;
inline constexpr double aligned = 1e-12;
inline constexpr double misaligned = 1e-9;
/// A slip that swings round in this share of the time that it has lasted is too quick to follow step by step.
inline constexpr double stiff = 1e-3;
inline constexpr double nearly_stopped = 1e-10;

}  // namespace spinlab::tolerance
