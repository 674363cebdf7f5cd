#pragma once

#include "engine/grains/survey.hpp"

namespace spinlab::grains {

/// What a summary needs of a probe.
struct ProbeSummary {
    explicit ProbeSummary(const Probe& probe)
        : separation(probe.separation),
          mu(probe.mu),
          central_core(probe.central_core),
          tracer_core(probe.tracer_core) {}

    std::optional<double> separation;
    double mu;
    bool central_core;
    bool tracer_core;
};

/// Sums all probes up in their order, so that no figure depends on how the work was shared. An infinite μ is left out
/// of the mean and the spread.
class Tally {
public:
    explicit Tally(const Sampling& sampling);

    void add(const ProbeSummary& reading);

    /// Without the area.
    [[nodiscard]] Summary summary() const;
    /// For each finished point, the mean over the probes that hit.
    [[nodiscard]] const std::vector<std::optional<double>>& separations() const { return separations_; }

private:
    std::int64_t probes_per_point_;
    std::int64_t probes_ = 0;
    std::int64_t hits_ = 0;
    std::int64_t either_core_ = 0;
    std::int64_t central_core_ = 0;
    std::int64_t tracer_core_ = 0;
    std::int64_t finite_ = 0;
    double mean_mu_ = 0;
    double squares_ = 0;
    double mean_separation_ = 0;
    std::int64_t point_hits_ = 0;
    double point_sum_ = 0;
    std::vector<std::optional<double>> separations_;
};

/// How many probes a thread takes at a time.
[[nodiscard]] inline std::int64_t probes_per_chunk(const Prober& prober) {
    return std::clamp<std::int64_t>(prober.count() / 16, 1, 512);
}

}  // namespace spinlab::grains
