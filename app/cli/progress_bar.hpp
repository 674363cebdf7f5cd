#pragma once

#include <chrono>

#include "app/files/progress.hpp"

namespace spinlab::cli {

/// A bar on standard error, if that is a terminal and the work turns out to be long.
class ProgressBar {
public:
    ProgressBar() = default;
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    [[nodiscard]] Progress callback();

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point next_ = Clock::now() + std::chrono::milliseconds(300);
    bool shown_ = false;
};

}  // namespace spinlab::cli
