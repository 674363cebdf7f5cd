#pragma once

#include "app/lessons/recording/recording.hpp"

namespace spinlab::presenter {

/// A recording, and as many of its points as are worth drawing.
struct Measured {
    /// Throws an InputError if the choices give no series.
    Measured(Recording chosen, const Scene& scene);

    Recording recording;
    /// One for each match.
    std::vector<Series> series;
    /// Of the points that count, every so many is kept.
    std::size_t stride = 1;
};

using SharedMeasured = std::shared_ptr<const Measured>;

}  // namespace spinlab::presenter
