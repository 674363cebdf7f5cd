#include <fmt/core.h>

#include <algorithm>

#include "app/lessons/lesson.hpp"
#include "scenes/run.hpp"
#include "tests/benchmarks/chain.hpp"
#include "tests/benchmarks/harness.hpp"

namespace spinlab::bench {
namespace {

Settings settings_for(const std::string& parts, double duration) {
    return parse_lesson(fmt::format("format = 2\nduration = {}\n[parts]\n{}", duration, parts), "benchmark").settings;
}

Settings settings_for(const Chain& chain) {
    std::string parts;
    for (int i = 0; i < chain.rods; ++i) {
        parts += fmt::format("rod{0} = {{ kind = 'rod', from = [{0}, 0], to = [{1}, 0], mass = 1, solid = false }}\n",
                             i, i + 1);
        const std::string above = i > 0 ? fmt::format(", 'rod{}'", i - 1) : "";
        parts += fmt::format("pin{0} = {{ kind = 'pin', joins = ['rod{0}'{1}], at = [{0}, 0] }}\n", i, above);
    }
    return settings_for(parts, chain.duration);
}

void compare_chain(const Chain& chain, const std::string& heading, double (*error_of)(const ChainEnd&)) {
    const Settings settings = settings_for(chain);
    const std::vector<Column>& columns = settings.scene().columns;
    const auto angle =
        std::ranges::find(columns, fmt::format("rod{}_angle", chain.rods - 1), &Column::name) - columns.begin();
    std::vector<Contender> contenders{{"Spinlab", [&] {
                                           const Reading end = run(settings)->read(chain.duration);
                                           return error_of({std::get<double>(end.cells[angle]), end.energy.total()});
                                       }}};
#ifdef SPINLAB_HAVE_BOX2D
    for (const double step : {1e-3, 1e-4})
        contenders.push_back(
            {fmt::format("Box2D, dt = {}", step), [=] { return error_of(chain_in_box2d(chain, step)); }});
#endif
    compare(heading, contenders);
}

/// A slider's move has the settings checked, and then the run redone.
double milliseconds_for(const Settings& settings) {
    return least_milliseconds([&] {
        if (!settings.refusal()) std::ignore = run(settings);
    });
}

void time_reference_files() {
    std::vector<std::pair<double, std::string>> times;
    for (const auto& file : std::filesystem::recursive_directory_iterator(SPINLAB_TEST_DATA "/reference")) {
        // The crowds have a topic of their own.
        if (file.path().extension() == ".spinlab" && file.path().parent_path().filename() != "contacts")
            times.emplace_back(milliseconds_for(read_lesson(file.path()).settings), file.path().stem().string());
    }
    std::ranges::sort(times, std::greater{});
    fmt::print("\n{} reference files: median {:.3f} ms. The slowest:\n", times.size(), times[times.size() / 2].first);
    for (const auto& [time, name] : std::span(times).first(5)) fmt::print("  {:<28} {:>8.2f} ms\n", name, time);
}

void time_independent_bodies() {
    for (const int count : {3, 30}) {
        std::string parts = "floor = { kind = 'track', from = [-9, 0], to = [999, 0], mu = 0.2, restitution = 0.5 }\n";
        for (int i = 0; i < count; ++i) {
            parts += fmt::format(
                "ball{} = {{ kind = 'disc', at = [{}, 1], radius = 0.1, mass = 1, velocity = [1, 0] }}\n", i, 20 * i);
        }
        fmt::print("{} balls that bounce, slip and roll apart: {:.2f} ms\n", count,
                   milliseconds_for(settings_for(parts, 3)));
    }
}

/// Each pair has the same motion, so it takes the same steps.
void time_live_forces() {
    fmt::print("\nA force that is written as a live formula, against a steady one\n");
    const std::string rod =
        "rod = { kind = 'rod', from = [0, 0], to = [1, 0], mass = 1 }\npin = { kind = 'pin', joins = ['rod'], at = [0, "
        "0] }\n";
    const auto pushed = [&](std::string_view force) {
        return milliseconds_for(
            settings_for(fmt::format("{}push = {{ kind = 'force', at = 'rod.to', force = {} }}", rod, force), 10));
    };
    const double steady = pushed("[1, 2]");
    for (const char* force : {"['1 + 0 * rod_speed * rod_vx', '2 + 0 * rod_speed * rod_vy']",
                              "['1 + 0 * sin(5 * t * rad)', 2]", "['max(1, rod_x - 2)', '2 + 0 * exp(-t)']"})
        fmt::print("  {:<66}{:>8.2f} times {:.2f} ms\n", force, pushed(force) / steady, steady);
}

}  // namespace

void mechanisms() {
    fmt::print("A double pendulum, 1.5 s\n");
    // The angle is that of tests/data/reference/mechanisms.csv.
    compare_chain({2, 1.5}, "error (rad)",
                  [](const ChainEnd& end) { return std::abs(end.last_angle + 3.66992245855147); });
    fmt::print("\nA chain of 12 rods, 3 s\n");
    compare_chain({12, 3}, "energy lost (J)", [](const ChainEnd& end) { return std::abs(end.energy); });
    time_reference_files();
    time_independent_bodies();
    time_live_forces();
}

}  // namespace spinlab::bench
