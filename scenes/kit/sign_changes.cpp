#include "scenes/kit/sign_changes.hpp"

#include <boost/math/tools/minima.hpp>
#include <cmath>
#include "engine/numerics/crossing.hpp"

namespace spinlab::kit {

std::optional<double> SignChanges::period() const {
    return times.size() == 3 ? std::optional(times[2] - times[0]) : std::nullopt;
}

SignChanges sign_changes(const Trajectory& motion, const std::function<double(const State&)>& value, double noise) {
    SignChanges changes;
    double last_value = 0;
    double last_time = 0;
    // A step that is good to twelve digits spans far less than half a swing.
    const auto visit = [&](double t, const State& state) {
        const double now = value(state);
        if (!(std::abs(now) > noise)) return;
        if (last_value != 0 && (now > 0) != (last_value > 0) && ++changes.count <= 3) {
            const double sign = std::copysign(1.0, last_value);
            changes.times.push_back(
                root_between([&](double at) { return sign * value(motion.state_at(at)); }, last_time, t));
        }
        last_value = now;
        last_time = t;
    };
    for (std::size_t i = 0; i < motion.steps.size(); ++i)
        visit(motion.steps[i].start, unpacked(motion.steps.first_state(i)));
    visit(motion.end, motion.state_at(motion.end));
    return changes;
}

double peak_of(const Trajectory& motion, const std::function<double(const State&)>& value) {
    const auto time_of = [&](std::size_t i) { return i < motion.steps.size() ? motion.steps[i].start : motion.end; };
    std::vector<double> values;
    for (std::size_t i = 0; i < motion.steps.size(); ++i)
        values.push_back(value(unpacked(motion.steps.first_state(i))));
    values.push_back(value(motion.state_at(motion.end)));
    double peak = std::ranges::max(values);
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::size_t before = i - (i > 0 ? 1 : 0);
        const auto [lower, higher] = std::minmax(values[before], values[std::min(i + 1, values.size() - 1)]);
        // Between its neighbours, a smooth curve rises above a sample by less than it falls toward them.
        if (values[i] < higher || 2 * values[i] - lower <= peak) continue;
        const auto depth = [&](double t) { return -value(motion.state_at(t)); };
        peak =
            std::max(peak, -boost::math::tools::brent_find_minima(depth, time_of(before), time_of(i + 1), 26).second);
    }
    return peak;
}

}  // namespace spinlab::kit
