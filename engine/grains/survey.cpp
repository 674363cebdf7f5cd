#include "engine/grains/survey.hpp"

#include <cmath>
#include <random>

#include "engine/grains/surface.hpp"
#include "engine/grains/tally.hpp"

namespace spinlab::grains {

std::optional<Survey> survey(const Prober& prober, const Workers& workers) {
    const Sampling& sampling = prober.experiment().sampling;
    const std::int64_t probes_per_point = sampling.orientations * sampling.rolls;
    Survey result;
    result.spots.resize(sampling.points);
    std::vector<std::int64_t> counted(sampling.points);
    Tally tally(sampling);

    // Every nth probe could be the same roll each time, so the sample is drawn by lot.
    const auto odds = static_cast<std::uint64_t>(prober.count());
    std::mt19937_64 lot;
    const auto measure = [&](Chunk chunk, const std::stop_token& stop) {
        std::vector<ProbeSummary> readings;
        readings.reserve(chunk.end - chunk.begin);
        for (std::int64_t i = chunk.begin; i < chunk.end && !stop.stop_requested(); ++i)
            readings.emplace_back(prober.at(i));
        return readings;
    };
    const auto gather = [&](Chunk chunk, const std::vector<ProbeSummary>& readings) {
        std::int64_t index = chunk.begin;
        for (const ProbeSummary& reading : readings) {
            const std::int64_t point = index++ / probes_per_point;
            tally.add(reading);
            if (!reading.separation || !std::isfinite(reading.mu)) continue;
            double& mean = result.spots[point].mu;
            mean += (reading.mu - mean) / static_cast<double>(++counted[point]);
            if (lot() % odds < 100'000) result.sample.push_back(reading.mu);
        }
    };
    if (!work_in_order(prober.count(), probes_per_chunk(prober), workers, measure, gather)) return std::nullopt;

    const Directions directions = prober.experiment().approaches();
    for (std::int64_t i = 0; i < sampling.points; ++i) {
        Survey::Spot& spot = result.spots[i];
        spot.direction = directions[i];
        spot.separation = tally.separations()[i];
        if (spot.separation && counted[i] == 0) spot.mu = std::numeric_limits<double>::infinity();
    }
    if (directions.dimension == 2)
        result.outline = outline_of(directions);
    else if (const auto triangles = triangles_of(directions, workers))
        result.triangles = *triangles;
    if (workers.stop.stop_requested()) return std::nullopt;
    result.summary = tally.summary();
    result.summary.area = accessible_area(directions, tally.separations(), workers, &result.triangles);
    return result;
}

}  // namespace spinlab::grains
