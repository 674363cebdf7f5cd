#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "app/lessons/lesson.hpp"
#include "scenes/run.hpp"
#include "tests/benchmarks/crowd_overlap.hpp"
#include "tests/benchmarks/harness.hpp"

namespace spinlab::bench {
namespace {

constexpr double pose_interval = 0.005;

struct TimedRun {
    std::unique_ptr<Run> motion;
    double milliseconds = 0;

    [[nodiscard]] bool is_approximate() const { return motion->time_of("approximate").has_value(); }
    /// A time means little without this.
    [[nodiscard]] std::string caveat() const {
        const std::string stop = motion->early_stop();
        return stop.empty() && is_approximate() ? "partly approximate" : stop;
    }
};

TimedRun timed_run(const Settings& settings) {
    TimedRun timed;
    timed.milliseconds = least_milliseconds_of_long_work([&] {
        timed.motion.reset();
        timed.motion = run(settings);
    });
    return timed;
}

TimedRun timed_run(const Crowd& crowd) { return timed_run(parse_lesson(crowd_file_text(crowd), crowd.name).settings); }

Settings contacts_file(const std::string& name) {
    return read_lesson(SPINLAB_TEST_DATA "/reference/contacts/" + name + ".spinlab").settings;
}

CrowdFilm film_of(const Run& motion, std::size_t bodies) {
    const std::vector<Column>& columns = motion.scene().columns;
    const auto column_of = [&](std::size_t body, std::string_view what) {
        return std::ranges::find(columns, fmt::format("body{}_{}", body, what), &Column::name) - columns.begin();
    };
    std::vector<std::array<std::ptrdiff_t, 3>> wanted;
    wanted.reserve(bodies);
    for (std::size_t i = 0; i < bodies; ++i)
        wanted.push_back({column_of(i, "x"), column_of(i, "y"), column_of(i, "angle")});
    CrowdFilm film;
    for (int frame = 0; frame * pose_interval < motion.end(); ++frame) {
        const std::vector<Cell> cells = motion.read(frame * pose_interval).cells;
        std::vector<CrowdPose>& poses = film.emplace_back();
        for (const auto& [x, y, angle] : wanted)
            poses.push_back({std::get<double>(cells[x]), std::get<double>(cells[y]), std::get<double>(cells[angle])});
    }
    return film;
}

void compare_crowd(const Crowd& crowd) {
    fmt::print("\n{}, {:g} s\n{:<28} {:>20} {:>12} {:>10}\n", crowd.name, crowd.duration, "engine", "overlap / body",
               "CPU (ms)", "ratio");
    const TimedRun own = timed_run(crowd);
    const auto print_row = [&](std::string_view engine, double overlap, double time, std::string_view caveat) {
        fmt::print("{:<28} {:>20.1e} {:>12.1f} {:>10.2f}  {}\n", engine, overlap, time, time / own.milliseconds,
                   caveat);
    };
    print_row("Spinlab", deepest_overlap(crowd, film_of(*own.motion, crowd.bodies.size()), 0), own.milliseconds,
              own.caveat());
#ifdef SPINLAB_HAVE_BOX2D
    constexpr double step = 1e-4;
    for (const bool may_sleep : {false, true}) {
        const double time =
            least_milliseconds_of_long_work([&] { std::ignore = crowd_in_box2d(crowd, step, may_sleep, 0); });
        const Box2dFilm film = crowd_in_box2d(crowd, step, may_sleep, pose_interval);
        print_row(fmt::format("Box2D, dt = {}", step), deepest_overlap(crowd, film.poses, film.rounding), time,
                  may_sleep ? "resting bodies sleep" : "");
    }
#endif
}

void time_tenfold_crowd(Crowd (*crowd_of)(int)) {
    fmt::print("\n");
    std::vector<double> times;
    for (const Crowd& crowd : {crowd_of(10), crowd_of(100)}) {
        const TimedRun timed = timed_run(crowd);
        fmt::print("{:<28} {:>6g} s {:>10.1f} ms  {}\n", crowd.name, crowd.duration, timed.milliseconds,
                   timed.caveat());
        times.push_back(timed.milliseconds);
    }
    fmt::print("Ten times the bodies take {:.1f} times as long.\n", times[1] / times[0]);
}

void time_rows_at_rest() {
    constexpr int rows = 3000;
    const TimedRun timed = timed_run(contacts_file("rows-at-rest"));
    const double time = least_milliseconds_of_long_work([&] {
        for (int i = 0; i < rows; ++i) std::ignore = timed.motion->row(timed.motion->end() * i / rows);
    });
    fmt::print("\nA pyramid at rest: {:.1f} ms for the run, and {:.1f} ms for {} rows.  {}\n", timed.milliseconds, time,
               rows, timed.caveat());
}

void time_playground() {
    std::vector<std::pair<double, std::string>> shares;
    int approximate = 0;
    int stopped = 0;
    for (const auto& file : std::filesystem::directory_iterator(SPINLAB_TEST_DATA "/playground")) {
        const Settings settings = read_lesson(file.path()).settings;
        const TimedRun timed = timed_run(settings);
        shares.emplace_back(timed.milliseconds / 1e3 / settings.duration, file.path().stem().string());
        approximate += timed.is_approximate() ? 1 : 0;
        stopped += timed.motion->early_stop().empty() ? 0 : 1;
    }
    std::ranges::sort(shares, std::greater{});
    fmt::print("\n{} playground files: {} are partly approximate, and {} stop early. The slowest, over real time:\n",
               shares.size(), approximate, stopped);
    for (const auto& [share, name] : std::span(shares).first(5)) fmt::print("  {:<28} {:>8.3f}\n", name, share);
}

/// Linux's count of the most memory that the process has held.
std::string peak_memory() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word;) {
        if (double kibibytes = 0; word == "VmHWM:" && status >> kibibytes)
            return fmt::format("{:.0f} MB", kibibytes * 1024 / 1e6);
    }
    return "unknown";
}

void time_an_hour_of_impacts() {
    Settings settings = contacts_file("memory-per-event");
    settings.duration = 3600;
    // This makes Linux forget the peak of earlier topics.
    std::ofstream("/proc/self/clear_refs") << "5";
    const std::string before = peak_memory();
    const TimedRun timed = timed_run(settings);
    fmt::print("An hour of 16 elastic discs: {} events in {:.1f} s. Peak memory: {}, from {} before.  {}\n",
               timed.motion->events().size(), timed.milliseconds / 1e3, peak_memory(), before, timed.caveat());
}

}  // namespace

void crowds() {
    // It comes first, while the process holds little else.
    time_an_hour_of_impacts();
    fmt::print(
        "\nThe bodies are 0.2 to 1.2 m across, which suits Box2D's slop and skin. Overlaps are sampled every {} s.\n",
        pose_interval);
    for (const Crowd& crowd : {domino_row(20), balls_in_box(30), struck_pyramid()}) compare_crowd(crowd);
    time_tenfold_crowd(domino_row);
    time_tenfold_crowd(balls_in_box);
    time_rows_at_rest();
    time_playground();
}

}  // namespace spinlab::bench
