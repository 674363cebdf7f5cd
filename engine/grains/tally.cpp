#include "engine/grains/tally.hpp"

#include <cmath>

namespace spinlab::grains {

Tally::Tally(const Sampling& sampling) : probes_per_point_(sampling.orientations * sampling.rolls) {
    separations_.reserve(sampling.points);
}

void Tally::add(const ProbeSummary& reading) {
    if (reading.separation) {
        mean_separation_ += (*reading.separation - mean_separation_) / static_cast<double>(++hits_);
        either_core_ += reading.central_core || reading.tracer_core;
        central_core_ += reading.central_core;
        tracer_core_ += reading.tracer_core;
        ++point_hits_;
        point_sum_ += *reading.separation;
    }
    if (reading.separation && std::isfinite(reading.mu)) {
        // Welford's update.
        const double deviation = reading.mu - mean_mu_;
        mean_mu_ += deviation / static_cast<double>(++finite_);
        squares_ += deviation * (reading.mu - mean_mu_);
    }
    if (++probes_ % probes_per_point_ != 0) return;
    separations_.emplace_back();
    if (point_hits_ > 0) separations_.back() = point_sum_ / static_cast<double>(point_hits_);
    point_hits_ = 0;
    point_sum_ = 0;
}

Summary Tally::summary() const {
    const auto share = [](std::int64_t part, std::int64_t whole) {
        return static_cast<double>(part) / static_cast<double>(whole);
    };
    Summary summary{.probes = probes_, .miss_share = share(probes_ - hits_, probes_)};
    if (hits_ == 0) return summary;
    summary.mean_separation = mean_separation_;
    summary.core_share = share(either_core_, hits_);
    summary.central_core_share = share(central_core_, hits_);
    summary.tracer_core_share = share(tracer_core_, hits_);
    if (finite_ == 0) return summary;
    summary.mean_mu = mean_mu_;
    summary.spread_mu = std::sqrt(squares_ / static_cast<double>(finite_));
    return summary;
}

}  // namespace spinlab::grains
