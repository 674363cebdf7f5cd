#include <fmt/core.h>

#include "app/window/stage/shot.hpp"
#include "scenes/kit/model_run.hpp"
#include "tests/benchmarks/harness.hpp"
#include "tests/benchmarks/window/application.hpp"

namespace spinlab::bench {
namespace {
using namespace window;

/// All that the window does between a slider's move and handing triangles to the renderer.
void move_slider(Session& session, const Settings& settings) {
    session.document.change(settings);
    session.runner.settle();
    const SharedRun& shown = session.runner.shown();
    const Framing framing = frame(session, nullptr);
    const QSize size(860, 560);
    const Stage& stage = shown->stage;
    const Camera camera = Lens({stage.azimuth, stage.elevation}, stage, size).fitted(framing.points, {});
    const Shot shot{.shown = shown,
                    .options = session.view.options(),
                    .picture = shown->run->picture(0, 0),
                    .scales = framing.scales,
                    .middle = framing.middle,
                    .extent = framing.extent,
                    .lens = Lens(camera, stage, size)};
    std::ignore = compose(shot, 1, false);
}

}  // namespace

void slider() {
    need_application();
    fmt::print("From a slider's move to the new run, and to all the triangles of its picture\n");
    fmt::print("{:<12} {:<20} {:>8} {:>12} {:>22}\n", "scene", "preset", "steps", "run (ms)", "with triangles (ms)");
    for (const Scene& scene : catalogue()) {
        for (const Preset& preset : scene.presets) {
            Settings settings = scene.settings_for(preset);
            Session session(settings);
            session.runner.settle();
            std::size_t steps = 0;
            for (const Trajectory& motion : dynamic_cast<const kit::ModelRun&>(*session.runner.shown()->run).motions())
                steps += motion.steps.size();
            fmt::print("{:<12} {:<20} {:>8} {:>12.3f} {:>22.3f}\n", scene.name, preset.name, steps,
                       least_milliseconds([&] { std::ignore = run(settings); }), least_milliseconds([&] {
                           settings.duration = std::nextafter(settings.duration, 0.0);
                           move_slider(session, settings);
                       }));
        }
    }
}

}  // namespace spinlab::bench
