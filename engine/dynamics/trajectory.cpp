#include "engine/dynamics/trajectory.hpp"

#include <algorithm>

#include "engine/dynamics/dynamics.hpp"

namespace spinlab {
namespace {

const Trajectory::Segment& segment_at(const Trajectory& trajectory, double t) {
    const auto& segments = trajectory.segments;
    const auto next = std::ranges::upper_bound(segments, t, {}, &Trajectory::Segment::start);
    return next == segments.begin() ? segments.front() : *std::prev(next);
}

}  // namespace

State Trajectory::state_at(double t) const {
    t = std::clamp(t, 0.0, end);
    const Segment& segment = segment_at(*this, t);
    return State::unpack(segment.step.at(std::min(t - segment.start, segment.step.length)));
}

const Mode& Trajectory::mode_at(double t) const { return phases[segment_at(*this, t).phase].mode; }

Snapshot Trajectory::at(double t) const {
    Dynamics dynamics(*model, structure);
    dynamics.move_to(state_at(t));
    const Mode& mode = mode_at(t);
    const Response response = dynamics.solve(mode) ? Response(dynamics.solution()) : Response{};
    Vector rate = dynamics.rates();
    const RowSet held = dynamics.held_rows(mode);
    for (int row = 0; row < capacity; ++row) {
        if (held[row]) rate[row] = 0;
    }
    return {dynamics.state(), response, std::clamp(t, 0.0, end), rate, mode};
}

}  // namespace spinlab
