#include "tests/support/run_samples.hpp"

#include <algorithm>

#include "scenes/mechanisms/mechanism_run.hpp"

namespace spinlab::test {

const mechanism::Assembly& assembly_of(const Run& motion) {
    return dynamic_cast<const mechanism::MechanismRun&>(motion).assembly();
}

bool is_approximate_at(const Run& motion, double t) {
    bool is_approximate = false;
    for (const Event& event : motion.events()) {
        if (event.t > t) break;
        if (event.name == "approximate" || event.name == "exact") is_approximate = event.name == "approximate";
    }
    return is_approximate;
}

std::vector<double> sample_times(const Run& motion) {
    constexpr int even_samples = 40;
    constexpr std::size_t first_events = 30;
    constexpr std::size_t later_events = 10;
    std::vector<double> times;
    for (int i = 0; i <= even_samples; ++i) times.push_back(motion.end() * i / even_samples);
    const std::size_t stride = 1 + motion.events().size() / later_events;
    double approximate_since = 0;
    for (std::size_t i = 0; const Event& event : motion.events()) {
        if (event.name == "approximate") approximate_since = event.t;
        if (event.name == "exact") times.push_back((approximate_since + event.t) / 2);
        if (i < first_events || i % stride == 0 || event.name == "release" || event.name == "exact")
            times.insert(times.end(), {std::nextafter(event.t, 0.0), event.t});
        ++i;
    }
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

std::vector<mechanism::Placement> placements_at(const Run& motion, double t) {
    const mechanism::Assembly& assembly = assembly_of(motion);
    const std::vector<Cell> row = motion.row(t);
    std::vector<mechanism::Placement> placements(assembly.bodies.size(), mechanism::Placement::of({0, 0}, 0));
    for (const mechanism::Solid& solid : assembly.solids) {
        if (solid.is_track()) continue;
        const auto number = [&](const char* suffix) {
            const auto column = std::ranges::find(assembly.columns, solid.name + suffix, &Column::name);
            return std::get<double>(row.at(column - assembly.columns.begin()));
        };
        const double turn = number("_angle") - assembly.bodies[solid.body].start_angle;
        placements[solid.body] = mechanism::Placement::of({number("_x"), number("_y")}, turn);
    }
    return placements;
}

}  // namespace spinlab::test
