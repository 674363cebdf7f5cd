#include <fmt/core.h>

#include <QEvent>
#include <QEventLoop>
#include <ctime>
#include <fstream>

#include "app/window/main_window.hpp"
#include "tests/benchmarks/harness.hpp"
#include "tests/benchmarks/window/application.hpp"

namespace spinlab::bench {
namespace {
using namespace window;

class PaintCounter final : public QObject {
public:
    int count = 0;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Paint) ++count;
        return false;
    }
};

/// Reaches the very triangles that the window hands to its renderer.
struct StageContent : Canvas {
    static view3d::DrawList of(Canvas& stage) {
        return Drawing((stage.*&StageContent::present_figure)(true), 1, false).frame;
    }
};

double cpu_milliseconds() { return 1e3 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// Lets the window run, and gives the CPU time of all threads.
double cpu_while_waiting(int milliseconds) {
    const double start = cpu_milliseconds();
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
    return cpu_milliseconds() - start;
}

/// 0 where the system does not say.
double resident_megabytes() {
    std::ifstream status("/proc/self/status");
    double kilobytes = 0;
    for (std::string word; status >> word;) {
        if (word == "VmRSS:") status >> kilobytes;
    }
    return kilobytes / 1024;
}

double played_frame(MainWindow& window) {
    PaintCounter frames;
    window.playback().rewind();
    window.playback().toggle();
    cpu_while_waiting(100);
    window.canvas().installEventFilter(&frames);
    const double spent = cpu_while_waiting(600);
    window.playback().pause();
    return spent / frames.count;
}

double bare_frame(view3d::Renderer& renderer, const view3d::DrawList& content) {
    constexpr int frames = 12;
    std::ignore = renderer.draw(content);
    const double start = cpu_milliseconds();
    for (int i = 0; i < frames; ++i) std::ignore = renderer.draw(content);
    return (cpu_milliseconds() - start) / frames;
}

void compare_frames(MainWindow& window) {
    view3d::Renderer renderer;
    view3d::Renderer rasterizer(view3d::Renderer::Means::rasterizer);
    window.playback().change_speed(-2);
    fmt::print("{:<12} {:>12} {:>12} {:>10} {:>8} {:>16}\n", "scene", "picture", "window (ms)", "bare (ms)", "ratio",
               "rasterizer (ms)");
    for (const Scene& scene : catalogue()) {
        window.session().document.choose_topic(scene);
        double played = std::numeric_limits<double>::infinity();
        double bare = played;
        double rasterized = played;
        for (int round = 0; round < 3; ++round) {
            played = std::min(played, played_frame(window));
            const view3d::DrawList content = StageContent::of(window.canvas());
            // The window first smooths its still picture.
            cpu_while_waiting(400);
            if (content.views.empty()) continue;
            bare = std::min(bare, bare_frame(renderer, content));
            rasterized = std::min(rasterized, bare_frame(rasterizer, content));
        }
        fmt::print("{:<12} {:>6} x {:>3} {:>12.1f}", scene.name, window.canvas().width(), window.canvas().height(),
                   played);
        std::isinf(bare) ? fmt::print("{:>11}\n", "flat")
                         : fmt::print(" {:>10.1f} {:>8.2f} {:>16.1f}\n", bare, played / bare, rasterized);
    }
}

void watch_memory(MainWindow& window) {
    fmt::print("Resident memory (MB) after each 100 changes of scene:");
    for (std::size_t change = 1; change <= 500; ++change) {
        window.session().document.choose_topic(catalogue()[change % catalogue().size()]);
        window.session().runner.settle();
        cpu_while_waiting(5);
        if (change % 100 == 0) fmt::print(" {:.1f}", resident_megabytes());
    }
    fmt::print("\n");
}

}  // namespace

void window_frame() {
    need_application();
    MainWindow window{Settings(catalogue().front())};
    window.session().view.set_panel(Panel::plots);
    window.show();
    cpu_while_waiting(2000);
    fmt::print("An idle window with plots showing takes {:.1f}% of a core\n", cpu_while_waiting(3000) / 30);
    watch_memory(window);
    compare_frames(window);
}

}  // namespace spinlab::bench
