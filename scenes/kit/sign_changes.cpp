#include "scenes/kit/sign_changes.hpp"

#include <boost/math/tools/minima.hpp>
#include <cmath>
#include <numeric>

namespace spinlab::kit {

std::optional<double> SignChanges::period() const {
    return times.size() == 3 ? std::optional(times[2] - times[0]) : std::nullopt;
}

SignChanges sign_changes(const Trajectory& motion, const std::function<double(const State&)>& value, double noise) {
    const auto bisect = [&](double early, double late, bool starts_positive) {
        for (double t = std::midpoint(early, late); early < t && t < late; t = std::midpoint(early, late)) {
            ((value(motion.state_at(t)) > 0) == starts_positive ? early : late) = t;
        }
        return late;
    };
    SignChanges changes;
    double last_value = 0;
    double last_time = 0;
    // A step that is good to twelve digits spans far less than half a swing.
    const auto visit = [&](double t, const State& state) {
        const double now = value(state);
        if (!(std::abs(now) > noise)) return;
        if (last_value != 0 && (now > 0) != (last_value > 0) && ++changes.count <= 3) {
            changes.times.push_back(bisect(last_time, t, last_value > 0));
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
    const auto best = static_cast<std::size_t>(std::ranges::max_element(values) - values.begin());
    const auto [t, least] =
        boost::math::tools::brent_find_minima([&](double at) { return -value(motion.state_at(at)); },
                                              time_of(best - (best > 0 ? 1 : 0)), time_of(best + 1), 26);
    return std::max(values[best], -least);
}

}  // namespace spinlab::kit
