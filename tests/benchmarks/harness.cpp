#include "tests/benchmarks/harness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

namespace spinlab::bench {
namespace {

double milliseconds_for(const std::function<void()>& work, int calls) {
    const std::clock_t start = std::clock();
    for (int i = 0; i < calls; ++i) work();
    return 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

}  // namespace

double least_milliseconds(const std::function<void()>& work) {
    // Short work is timed in batches, beside which the clock's own cost is nothing.
    int calls = 1;
    while (milliseconds_for(work, calls) < 4) calls *= 2;
    double least = milliseconds_for(work, calls);
    double spent = least;
    for (int batch = 1; batch < 5 || spent < 300; ++batch) {
        const double time = milliseconds_for(work, calls);
        least = std::min(least, time);
        spent += time;
    }
    return least / calls;
}

double least_milliseconds_of_long_work(const std::function<void()>& work) {
    double least = milliseconds_for(work, 1);
    double spent = least;
    for (int call = 1; call < 3 && spent < 1000; ++call) {
        const double time = milliseconds_for(work, 1);
        least = std::min(least, time);
        spent += time;
    }
    return least;
}

void compare(const std::string& error_heading, const std::vector<Contender>& contenders) {
    fmt::print("{:<28} {:>20} {:>12} {:>10}\n", "engine", error_heading, "CPU (ms)", "ratio");
    double first_time = 0;
    for (const Contender& contender : contenders) {
        double error = 0;
        const double time = least_milliseconds([&] { error = contender.solve(); });
        if (first_time == 0) first_time = time;
        fmt::print("{:<28} {:>20.1e} {:>12.4f} {:>10.2f}\n", contender.name, error, time, time / first_time);
    }
}

}  // namespace spinlab::bench
