#pragma once

// A mechanism whose track takes its shape from a video of the ball that rolls along it.

#include "app/lessons/recording/recording.hpp"

namespace spinlab {

inline constexpr std::string_view filmed_x = "ball_x";
inline constexpr std::string_view filmed_y = "ball_y";
/// The slider that says how far from the first point the ball is let go.
inline constexpr std::string_view filmed_start = "start";

/// Whether it is a mechanism with a track called `filmed`, a `ball` on that, and the sliders `r` and `start`.
[[nodiscard]] bool has_filmed_track(const Topic& topic);
/// Whether the topic has one, and the recording's matches give it a shape.
[[nodiscard]] bool shapes_track(const Recording& recording, const Topic& topic);

/// The same settings, in a new mechanism whose track passes under the points that count. `shapes_track` must hold.
/// Throws an InputError if they lie on no track.
[[nodiscard]] Settings with_filmed_track(const Settings& settings, const Recording& recording);
/// The same for each independent way in which noise may have bent the track, by this share of a standard error.
[[nodiscard]] std::vector<Settings> with_bent_tracks(const Settings& settings, const Recording& recording,
                                                     double share);

}  // namespace spinlab
