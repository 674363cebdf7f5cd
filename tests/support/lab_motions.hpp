#pragma once

// The true motions behind made recordings. They come from closed forms or from an integration of their own, and never
// from the engine.

#include <array>
#include <functional>

namespace spinlab::test {

using Curve = std::function<double(double t)>;
using LabState = std::array<double, 3>;

/// The state at any time from 0 to `end`, and the first state before that.
[[nodiscard]] std::function<LabState(double)> integrated(LabState state, double end,
                                                         const std::function<LabState(const LabState&)>& rate);
[[nodiscard]] Curve from_rest(double acceleration, double release, double zero = 0);
/// The angle and the spin of a bob that is let go at this angle.
[[nodiscard]] std::function<LabState(double)> swinging_bob(double length, double damping, double angle, double end);
/// The height of a ball's lowest point.
[[nodiscard]] Curve bouncing(double height, double restitution);
/// A hollow ball with a rolling resistance of 0.01, on a track whose centre line is y = 0.3 cos(2.5 x) − 0.1 x.
[[nodiscard]] std::function<LabState(double)> ball_on_wave();
/// By Euler's equations, with the moments 3, 0.81 and 3.75.
[[nodiscard]] std::function<LabState(double)> tumbling_phone();

}  // namespace spinlab::test
