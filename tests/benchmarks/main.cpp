#include <fmt/core.h>

#include <array>
#include <string_view>

#include "scenes/language/typed_text.hpp"
#include "tests/benchmarks/harness.hpp"

namespace {

struct Topic {
    std::string_view name;
    void (*run)();
};

constexpr std::array topics{
    Topic{"ball", spinlab::bench::ball},          Topic{"top", spinlab::bench::top},
    Topic{"map", spinlab::bench::regime_map},     Topic{"probe", spinlab::bench::grain_probe},
    Topic{"read", spinlab::bench::table_reading}, Topic{"mechanisms", spinlab::bench::mechanisms},
    Topic{"crowds", spinlab::bench::crowds},      Topic{"fit", spinlab::bench::fits},
#ifdef SPINLAB_HAVE_WINDOW
    Topic{"slider", spinlab::bench::slider},      Topic{"frame", spinlab::bench::window_frame},
    Topic{"long", spinlab::bench::long_runs},     Topic{"drag", spinlab::bench::drag},
    Topic{"flick", spinlab::bench::flick},
#endif
};

}  // namespace

/// Runs the topics that are named, or all of them.
int main(int argc, char** argv) {
    std::vector<std::string_view> names(argv + 1, argv + argc);
    if (names.empty()) names = spinlab::names_of(topics);
    try {
        for (const std::string_view name : names) {
            spinlab::named(name, topics, "there is no topic").run();
            fmt::print("\n");
        }
    } catch (const std::exception& error) {
        fmt::print(stderr, "spinlab-bench: {}\n", error.what());
        return 1;
    }
}
