#pragma once

#include <functional>
#include <string>
#include <vector>

namespace spinlab::bench {

/// The least CPU time of one call, in milliseconds. Other work on the machine can only add to a time.
[[nodiscard]] double least_milliseconds(const std::function<void()>& work);
/// The same for work that may take seconds: of three calls, or of fewer once a second has been spent.
[[nodiscard]] double least_milliseconds_of_long_work(const std::function<void()>& work);

struct Contender {
    std::string name;
    /// Solves the whole problem from its settings, and gives the error.
    std::function<double()> solve;
};

/// Prints each one's error and time, and that time over the first one's.
void compare(const std::string& error_heading, const std::vector<Contender>& contenders);

// The topics: one file each, and one line in main.cpp.
void ball();
void top();
void mechanisms();
void crowds();
void regime_map();
void grain_probe();
void table_reading();
void fits();
void slider();
void flick();
void drag();
void window_frame();
void long_runs();

}  // namespace spinlab::bench
