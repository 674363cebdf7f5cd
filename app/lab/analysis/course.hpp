#pragma once

// What a measured column says about the motion, with no model at all.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace spinlab {

/// A place or an angle against the time, or else its rate.
struct Signal {
    std::span<const double> times;
    std::span<const double> values;
    bool is_position = true;
};

enum class Course : std::uint8_t { speeds_up, slows_down, swings, bounces };

[[nodiscard]] Course course_of(const Signal& signal);
/// The times at which it turns round, by more than noise or a rattle would make it.
[[nodiscard]] std::vector<double> turning_times(const Signal& signal);
/// Their mean distance, if there are at least two.
[[nodiscard]] std::optional<double> time_between_turns(const Signal& signal);

struct SteadyAcceleration {
    double value = 0;
    double standard_error = 0;
    /// When it was at rest, or would have been.
    double release = 0;
    /// If not, the value is only a mean.
    bool is_steady = true;
};

/// From a parabola through places or a line through rates, after any wait at rest. Nothing if the points are too few.
[[nodiscard]] std::optional<SteadyAcceleration> steady_acceleration(const Signal& signal);
/// From the places of a body that was at rest at 0 at the time 0. One more point is enough, but leaves no error.
[[nodiscard]] std::optional<SteadyAcceleration> acceleration_from_rest(const Signal& signal);
/// Of a body that waits, and then sets off with a steady acceleration and perhaps a push.
[[nodiscard]] std::optional<double> push_time(const Signal& signal);
/// Of a body that starts from rest, judged from its first movement.
[[nodiscard]] std::optional<double> release_time(const Signal& signal);

}  // namespace spinlab
