#pragma once

// What the points in the plane say about the apparatus, before any motion is fitted: a ramp's slope, or a track's
// shape.

#include "app/lab/fit/fit.hpp"

namespace spinlab {

/// The request's settings on the slope or the track that its recording shows, where that is not the user's to say.
[[nodiscard]] Settings on_filmed_ground(const FitRequest& request);

struct FilmedGround {
    /// If it was taken from the points.
    std::optional<Estimate> slope;
    /// What people call the source of error that `variants` stand for.
    std::string source;
    /// The settings for each independent way in which noise may have changed the ground.
    std::vector<Settings> variants;
    std::vector<std::string> warnings;
};

/// The variants are off by this share of a standard error.
[[nodiscard]] FilmedGround filmed_ground_of(const FitRequest& request, double share);

}  // namespace spinlab
