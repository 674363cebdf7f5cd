#include <fmt/core.h>
#include <malloc.h>

#include <QAction>
#include <QEventLoop>
#include <ctime>
#include <fstream>

#include "app/lessons/typed/typed_settings.hpp"
#include "app/window/main_window.hpp"
#include "tests/benchmarks/harness.hpp"
#include "tests/benchmarks/window/application.hpp"

namespace spinlab::bench {
namespace {
using namespace window;

struct HardCase {
    std::string scene;
    /// All within the sliders.
    std::vector<std::string> assignments;
    /// The ghosts differ a little in this setting.
    std::string varied;
    std::optional<double> duration = duration_limits.high;
};

/// First the default scene, for comparison. Then, for each scene, settings with about the most steps or events that a
/// random search of the sliders found, and a top so slow that its long tracks are still drawn as lines.
std::vector<HardCase> hard_cases() {
    return {
        {"sphere", {}, "mu", std::nullopt},
        {"sphere",
         {"beta=1", "spin=80", "v0x=-0.3", "v0y=3", "height=0.02", "restitution=1", "rolling_resistance=0.2",
          "radius=0.5", "g=25"},
         "spin"},
        {"incline", {"beta=1", "v0=-3.2", "spin=35", "rolling_resistance=0.06", "radius=0.02", "g=1"}, "angle"},
        {"atwood", {"m2=0.1", "pulley_mass=9", "rope_mu=0.05"}, "m1"},
        {"flywheel", {"wheel_beta=4", "axle_torque=2", "wheel_radius=0.6", "drop=0.1", "g=25"}, "g"},
        {"seesaw", {"m1=25", "m2=100", "plank_mass=100", "pivot_height=2.5", "g=25"}, "m2"},
        {"top", {"ix=10", "iy=0.5", "iz=10", "tilt=0", "ly=-25", "lz=25"}, "lz"},
        {"top", {"lz=0.3"}, "lz"},
        {"turntable",
         {"table_spin=10", "mu=0.475", "beta=1", "x0=0.45", "v0x=-0.08", "table_radius=0.92"},
         "table_spin"},
        {"spool", {"pull_angle=22.5", "force=9.75", "mu=0.5", "beta=1", "mu_s=1", "v0=-0.9"}, "force"},
        {"ladder", {"angle=72.5", "g=15.4"}, "angle"},
        {"gyroscope", {"spin=150", "precession=0.85", "arm=0.135", "radius=0.05", "g=25"}, "spin"},
        {"grain",
         {"bumps=300", "tracer_bumps=100", "points=40000", "orientations=20", "rolls=8"},
         "bump_radius",
         std::nullopt},
    };
}

double milliseconds_on(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
}

/// Times the gaps between the beats of a timer, during which a key or a click would have to wait.
class Heartbeat {
public:
    Heartbeat() {
        timer_.callOnTimeout([this] { beat(); });
        timer_.setTimerType(Qt::PreciseTimer);
        timer_.start(2);
    }

    /// Acts, and lets the event loop turn until `done` says so, but for at least `milliseconds`.
    void step(const char* name, const std::function<void()>& act, int milliseconds,
              const std::function<bool()>& done = {}) {
        doing_ = name;
        act();
        do {
            QEventLoop loop;
            QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
            loop.exec();
        } while (done && !done());
        beat();
    }

    double longest_wall = 0;
    double longest_cpu = 0;
    std::string longest_during;

private:
    void beat() {
        const double wall_before = std::exchange(wall_, milliseconds_on(CLOCK_MONOTONIC));
        const double cpu_before = std::exchange(cpu_, milliseconds_on(CLOCK_THREAD_CPUTIME_ID));
        if (wall_ - wall_before > longest_wall) longest_during = doing_;
        longest_wall = std::max(longest_wall, wall_ - wall_before);
        longest_cpu = std::max(longest_cpu, cpu_ - cpu_before);
    }

    QTimer timer_;
    std::string doing_;
    double wall_ = milliseconds_on(CLOCK_MONOTONIC);
    double cpu_ = milliseconds_on(CLOCK_THREAD_CPUTIME_ID);
};

/// The most that was resident since the last call, or 0 where the system does not say.
double take_peak_megabytes() {
    std::ifstream status("/proc/self/status");
    double kilobytes = 0;
    for (std::string word; status >> word;) {
        if (word == "VmHWM:") status >> kilobytes;
    }
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << 5;
    return kilobytes / 1024;
}

void work_the_window(MainWindow& window, Heartbeat& heart, const Settings& hard, const std::string& varied) {
    Session& session = window.session();
    const auto choose = [&](const char* name) { window.findChild<QAction*>(name)->trigger(); };
    const auto nudge = [&] { session.document.drag({{varied, 0.99 * session.document.settings()[varied]}}); };
    const auto found = [&] { return window.canvas().wait(0); };
    // A panel's work shows only in the time that the other threads take.
    double others = 0;
    const auto at_rest = [&] {
        const double before =
            std::exchange(others, milliseconds_on(CLOCK_PROCESS_CPUTIME_ID) - milliseconds_on(CLOCK_THREAD_CPUTIME_ID));
        return others - before < 5;
    };
    // Within so many milliseconds a still picture has been smoothed, which is its slowest frame.
    constexpr int smoothed = 500;

    heart.step(
        "opening", [&] { session.document.open(hard); }, smoothed, found);
    if (!as_scene(hard.topic())) return heart.step("a slider", nudge, smoothed, found);
    heart.step(
        "the map", [&] { session.view.set_panel(Panel::map); }, smoothed);
    for (std::size_t i = 0; i < most_ghosts; ++i)
        heart.step(
            "pinning", [&] { choose("pin"), nudge(); }, 50);
    heart.step(
        "the ghosts", [] {}, smoothed, found);
    if (session.runner.ghosts().size() != most_ghosts)
        throw std::runtime_error("a ghost is missing. " + session.runner.problem());
    heart.step(
        "the end", [&] { session.clock.set_time(hard.duration); }, smoothed);
    heart.step(
        "the strobe", [&] { choose("strobe"), choose("free_body"); }, smoothed, found);
    heart.step(
        "playing", [&] { choose("play"); }, smoothed);
    heart.step(
        "a viewpoint", [&] { choose("rewind"), choose("viewpoint"); }, smoothed, found);
    heart.step(
        "the plots", [&] { session.view.set_panel(Panel::plots); }, 300, at_rest);
    heart.step(
        "the energy", [&] { session.view.set_panel(Panel::energy); }, 300, at_rest);
    heart.step(
        "the theory", [&] { session.view.set_panel(Panel::theory); }, 300, at_rest);
    heart.step(
        "no panel", [&] { session.view.set_panel(Panel::none); }, smoothed);
    heart.step(
        "the map", [&] { session.view.set_panel(Panel::map); }, 100);
    for (int i = 0; i < 5; ++i) heart.step("a slider", nudge, 50);
    heart.step(
        "leaving", [&] { session.document.clear_ghosts(), session.document.open(Settings(catalogue().front())); },
        smoothed, found);
}

}  // namespace

void long_runs() {
    need_application();
    fmt::print("The longest gap in the event loop, and the peak of resident memory, with four ghosts and the map\n");
    fmt::print("{:<12} {:>8} {:>10} {:>20} {:>12}  {}\n", "scene", "run (s)", "wall (ms)", "window's CPU (ms)",
               "memory (MB)", "longest during");
    for (const HardCase& hard : hard_cases()) {
        Settings settings(topic_named(hard.scene));
        assign_all(settings, hard.assignments);
        settings.duration = hard.duration.value_or(settings.duration);
        MainWindow window{Settings(catalogue().front())};
        window.show();
        std::ignore = window.screenshot();
        take_peak_megabytes();
        Heartbeat heart;
        work_the_window(window, heart, settings, hard.varied);
        fmt::print("{:<12} {:>8} {:>10.0f} {:>20.0f} {:>12.0f}  {}\n", hard.scene, settings.duration,
                   heart.longest_wall, heart.longest_cpu, take_peak_megabytes(), heart.longest_during);
    }
}

}  // namespace spinlab::bench
