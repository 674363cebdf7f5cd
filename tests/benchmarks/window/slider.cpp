#include <fmt/core.h>

#include "app/figure/layout.hpp"
#include "app/lessons/gallery/gallery.hpp"
#include "app/window/state/session.hpp"
#include "scenes/mechanisms/pushes/pushes.hpp"
#include "tests/benchmarks/harness.hpp"
#include "tests/benchmarks/window/application.hpp"

namespace spinlab::bench {
namespace {
using namespace window;

/// All that the window does between a slider's move and having a figure to paint.
double time_to_figure(Settings settings, bool ViewOptions::*option, const std::function<void(Settings&)>& change) {
    Session session(settings);
    ViewOptions options = session.view.options();
    if (option) options.*option = true;
    session.view.set_options(options);
    std::optional<figure::Layout> layout;
    return least_milliseconds([&] {
        change(settings);
        session.document.change(settings);
        session.runner.settle();
        const presenter::Show show = session.show();
        layout = figure::Layout(std::make_shared<const figure::Subject>(show.subject()),
                                {.size = {860, 560}, .has_solids = true}, layout ? &*layout : nullptr, true);
        std::ignore = layout->figure_at(show.moment(0));
    });
}

double slider_move(const Settings& settings, bool ViewOptions::*option) {
    return time_to_figure(settings, option, [](Settings& now) { now.duration = std::nextafter(now.duration, 0.0); });
}

}  // namespace

// The fastest body gets a tenth of its momentum, two thirds of the way through the run.
void flick() {
    need_application();
    fmt::print("From a move of a flick's arrow to the new run, and to its figure (ms)\n");
    fmt::print("{:<18} {:>10} {:>10} {:>10}\n", "scene", "run afresh", "run", "figure");
    std::array<std::vector<double>, 3> times;
    const auto print = [&](std::string_view name, std::size_t row) {
        fmt::print("{:<18} {:>10.2f} {:>10.2f} {:>10.2f}\n", name, times[0][row], times[1][row], times[2][row]);
    };
    for (const EmbeddedFile& file : gallery_files()) {
        const Settings plain(gallery_scene(file));
        const double t = 2 * run(plain)->end() / 3;
        const RigidBody body = std::ranges::max(run(plain)->picture(t, 0).bodies, {}, &RigidBody::translation_energy);
        double impulse = body.mass * std::max(body.velocity.norm(), 0.1) / 10;
        const auto flicked = [&] {
            return mechanism::with_blow(plain, {{}, {body.name}, t, {impulse *= 1.000001, 0}});
        };
        times[0].push_back(least_milliseconds([&] { std::ignore = run(flicked()); }));
        std::unique_ptr<Run> last;
        times[1].push_back(least_milliseconds([&] { last = run(flicked()); }));
        times[2].push_back(time_to_figure(plain, nullptr, [&](Settings& now) { now = flicked(); }));
        print(file.name, times[0].size() - 1);
    }
    for (std::vector<double>& column : times) std::ranges::sort(column);
    print("median", times[0].size() / 2);
}

void slider() {
    need_application();
    std::vector<const Scene*> scenes;
    for (const Scene& scene : catalogue()) scenes.push_back(&scene);
    for (const EmbeddedFile& file : gallery_files()) scenes.push_back(&gallery_scene(file));
    fmt::print("From a slider's move to the new run, and to its figure with the layout (ms)\n");
    fmt::print("{:<18} {:>8} {:>10} {:>12} {:>10}\n", "scene", "run", "figure", "with forces", "apart");
    std::array<std::vector<double>, 4> times;
    const auto print = [&](std::string_view name, std::size_t row) {
        fmt::print("{:<18} {:>8.2f} {:>10.2f} {:>12.2f} {:>10.2f}\n", name, times[0][row], times[1][row], times[2][row],
                   times[3][row]);
    };
    for (const Scene* scene : scenes) {
        const Settings settings(*scene);
        times[0].push_back(least_milliseconds([&] { std::ignore = run(settings); }));
        times[1].push_back(slider_move(settings, nullptr));
        times[2].push_back(slider_move(settings, &ViewOptions::free_body));
        times[3].push_back(slider_move(settings, &ViewOptions::apart));
        print(scene->name, times[0].size() - 1);
    }
    for (std::vector<double>& column : times) std::ranges::sort(column);
    print("median", scenes.size() / 2);
}

}  // namespace spinlab::bench
