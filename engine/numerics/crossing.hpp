#pragma once

#include <array>
#include <functional>
#include <numbers>
#include <optional>

namespace spinlab {

/// A function's values at equal distances across a step, both ends included.
inline constexpr int last_sample = 4;
using StepSamples = std::array<double, last_sample + 1>;

[[nodiscard]] constexpr double sample_offset(int sample, double length) { return length * sample / last_sample; }

/// Where `value`, which is above zero at the one offset and not at the other, reaches zero, to the last digit.
[[nodiscard]] double root_between(const std::function<double(double)>& value, double above, double below);

/// The polynomial through the samples, at this fraction of the step.
[[nodiscard]] double interpolate(const StepSamples& samples, double fraction);

/// A share of a step that is out of time with its samples.
inline constexpr double probe_share = std::numbers::phi - 1;

/// Whether the samples foretell the function's value at that share, as far as its sign is concerned.
[[nodiscard]] bool foretell(const StepSamples& samples, double probed, double noise);

/// Whether samples leave room for a value below zero: at one of them, or in a dip between them.
[[nodiscard]] bool may_cross(const StepSamples& samples);

/// The first offset in [0, length] at which `value` falls below zero, to the last digit. A function that starts at or
/// below zero may rise first, however briefly; only if it never does is the answer 0.
[[nodiscard]] std::optional<double> first_crossing(const std::function<double(double)>& value,
                                                   const StepSamples& samples, double length);

}  // namespace spinlab
