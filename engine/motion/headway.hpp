#pragma once

#include <algorithm>
#include <limits>

#include "engine/model/tolerances.hpp"
#include "engine/motion/simulate.hpp"

namespace spinlab {

/// Tells whether a run's steps or its changes of mode come at a pace that could never reach the end.
template <typename Size>
class Headway {
public:
    Headway(const BasicTrajectory<Size>& trajectory, double end, double typical_time)
        : trajectory_(trajectory), end_(end), typical_time_(typical_time) {}

    /// Bounces that die away end of themselves, however many they are.
    void note_dying_bounce(double t) { last_dying_bounce_ = t; }

    [[nodiscard]] bool is_lost(double t) const {
        constexpr std::size_t many = 500;
        constexpr std::size_t very_many = 10'000;
        if (Size::is_fixed) return false;
        const double left = end_ - t;
        if (span_in_phase(many, t) <=
                std::max(tolerance::no_headway * left, tolerance::little_headway * std::min(left, typical_time_)) ||
            span_in_phase(very_many, t) <= std::min(left * very_many / max_steps, tolerance::crawl * typical_time_))
            return true;
        if (trajectory_.phases.size() < many) return false;
        const double since = trajectory_.phases[trajectory_.phases.size() - many].start;
        return last_dying_bounce_ < since && (t - since) * max_events < many * left;
    }

private:
    /// The time that the last `count` steps have taken. Infinite if the present phase has had fewer.
    [[nodiscard]] double span_in_phase(std::size_t count, double t) const {
        const std::size_t steps = trajectory_.steps.size();
        return steps >= count && trajectory_.steps[steps - count].phase + 1 == trajectory_.phases.size()
                   ? t - trajectory_.steps[steps - count].start
                   : std::numeric_limits<double>::infinity();
    }

    const BasicTrajectory<Size>& trajectory_;
    double end_;
    double typical_time_;
    double last_dying_bounce_ = -1;
};

}  // namespace spinlab
