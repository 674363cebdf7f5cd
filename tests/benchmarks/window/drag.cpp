#include <fmt/core.h>

#include "app/lessons/gallery/gallery.hpp"
#include "app/window/workbench/bench.hpp"
#include "app/workbench/moving.hpp"
#include "tests/benchmarks/harness.hpp"
#include "tests/benchmarks/window/application.hpp"

namespace spinlab::bench {
namespace {

struct DragTimes {
    std::string_view name;
    double drag = 0;
    double run = 0;
};

/// All parts are dragged together, because a mechanism that has been pulled apart has no run to pay for.
DragTimes time_drag(const EmbeddedFile& file) {
    const Settings settings = workbench::editable_copy(Settings(gallery_scene(file)));
    window::Session session(settings);
    window::Bench bench(session);
    session.view.set_editing(true);
    session.runner.settle();
    workbench::Names all;
    for (const Field& part : bench.draft().parts()) all.push_back(part.key);
    double side = 1;
    const double drag = least_milliseconds([&] {
        side = -side;
        const workbench::Edit edit = workbench::moved(bench.draft(), all, {0, 0}, {side, 0}, bench.scale());
        bench.try_out(&edit.design);
        bench.wait(-1);
    });
    if (!bench.is_trying() || !bench.found().faults.empty())
        throw std::runtime_error(std::string(file.name) + " does not run once it has been dragged");
    return {file.name, drag, least_milliseconds([&] { std::ignore = run(settings); })};
}

}  // namespace

void drag() {
    need_application();
    std::vector<DragTimes> times(gallery_files().size());
    std::ranges::transform(gallery_files(), times.begin(), time_drag);
    std::ranges::sort(times, {}, &DragTimes::drag);
    fmt::print("From dragged parts to the new tracks, beside the run alone\n");
    fmt::print("{:<20} {:>10} {:>10}\n", "mechanism", "drag (ms)", "run (ms)");
    for (const DragTimes& one : times) fmt::print("{:<20} {:>10.3f} {:>10.3f}\n", one.name, one.drag, one.run);
    fmt::print("The median drag takes {:.3f} ms.\n", times[times.size() / 2].drag);
}

}  // namespace spinlab::bench
