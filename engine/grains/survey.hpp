#pragma once

#include <array>

#include "engine/grains/probe.hpp"
#include "engine/numerics/parallel.hpp"

namespace spinlab::grains {

struct Summary {
    std::int64_t probes = 0;
    double miss_share = 0;
    // These are of the probes that hit, and empty if none did.
    std::optional<double> mean_mu;
    std::optional<double> spread_mu;
    std::optional<double> mean_separation;
    /// Of those in which either core carries force.
    std::optional<double> core_share;
    std::optional<double> central_core_share;
    std::optional<double> tracer_core_share;
    /// In two dimensions, the perimeter.
    std::optional<double> area;
};

/// What all probes say together, for drawing.
struct Survey {
    struct Spot {
        Vector3 direction;
        /// Means over the orientations and rolls that hit. Empty if none did.
        std::optional<double> separation;
        double mu = 0;
    };

    Summary summary;
    /// One for each point.
    std::vector<Spot> spots;
    /// In three dimensions: triangles of spots that cover the sphere of directions.
    std::vector<std::array<std::uint32_t, 3>> triangles;
    /// In two: the spots in order of angle.
    std::vector<std::uint32_t> outline;
    /// μ of every probe that hit, or of a fair sample of about 100,000 of them.
    std::vector<double> sample;
};

/// Nothing, if it was stopped.
[[nodiscard]] std::optional<Survey> survey(const Prober& prober, const Workers& workers);

}  // namespace spinlab::grains
