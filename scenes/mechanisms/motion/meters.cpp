#include "scenes/mechanisms/motion/meters.hpp"

#include "scenes/mechanisms/motion/readings.hpp"

namespace spinlab::mechanism {

MeterReading read_meter(const Assembly& assembly, const Motion& motion, const Meter& meter, double end) {
    end = std::min(meter.until, end);
    if (meter.start > end) return {};
    const std::vector<int> bodies = bodies_of_column(assembly, meter.column);
    const bool with_forces = needs_forces(assembly, meter.column);
    const std::vector<Cell> blank = empty_row(assembly);
    std::vector<Cell> row;
    LegSnapshot now;
    std::vector<std::shared_ptr<const LegRecord>> legs;
    const auto take_legs = [&](double t) {
        legs = motion.legs_at(t);
        std::erase_if(legs, [&](const auto& leg) {
            return std::ranges::find_first_of(bodies, leg->model().situation().bodies) == bodies.end();
        });
    };
    Metering metering(meter.reads, [&](double t) {
        row = blank;
        row[0] = t;
        for (const auto& leg : legs) {
            if (with_forces)
                now = leg->at(t);
            else
                leg->read_without_forces(t, now);
            read_island(leg->model(), now, row);
        }
        return number_in(assembly, row, meter.column);
    });
    take_legs(meter.start);
    for (const auto& leg : legs) metering.expect_size(typical_size(leg->model(), meter.column) / 10);
    for (double t = meter.start; t < end; take_legs(t)) {
        double until = end;
        for (const auto& leg : legs) {
            const LegTrajectory& path = leg->path();
            const std::size_t next = path.steps.index_at(t) + 1;
            const double step_end = next < path.steps.size() ? path.steps[next].start : path.end;
            if (step_end > t) until = std::min(until, step_end);
        }
        // A phase that is over at once belongs to the change of mode, and its forces mean nothing.
        if (!with_forces || until - t >= blink) metering.follow(t, until);
        t = until;
    }
    return metering.finish(end);
}

}  // namespace spinlab::mechanism
