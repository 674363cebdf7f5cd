#include <fmt/core.h>

#include "scenes/run.hpp"
#include "tests/benchmarks/harness.hpp"

namespace spinlab::bench {

void scenes() {
    fmt::print("From a slider's move to the new run and its stage\n");
    fmt::print("{:<12} {:<20} {:>8} {:>12} {:>18}\n", "scene", "preset", "steps", "run (ms)", "with stage (ms)");
    for (const Scene& scene : catalogue()) {
        for (const Preset& preset : scene.presets) {
            const Settings settings = scene.settings_for(preset);
            const auto motion = run(settings);
            std::size_t steps = 0;
            for (const Trajectory& part : motion->parts()) steps += part.segments.size();
            fmt::print("{:<12} {:<20} {:>8} {:>12.4f} {:>18.4f}\n", scene.name, preset.name, steps,
                       least_milliseconds([&] { std::ignore = run(settings); }),
                       least_milliseconds([&] { std::ignore = run(settings)->stage(0); }));
        }
    }
}

}  // namespace spinlab::bench
