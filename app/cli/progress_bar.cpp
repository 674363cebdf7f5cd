#include "app/cli/progress_bar.hpp"

#include <fmt/core.h>

#include "app/files/system.hpp"

namespace spinlab::cli {
namespace {
constexpr int width = 40;
}

ProgressBar::~ProgressBar() {
    if (shown_) std::ignore = std::fprintf(stderr, "\r%*s\r", width + 7, "");
    std::ignore = std::fflush(stderr);
}

Progress ProgressBar::callback() {
    if (!system::messages_go_to_terminal()) return {};
    return [this](double share) {
        if (Clock::now() < next_) return;
        next_ = Clock::now() + std::chrono::milliseconds(100);
        shown_ = true;
        fmt::print(stderr, "\r[{:<{}}] {:3.0f}%", std::string(static_cast<std::size_t>(share * width), '#'), width,
                   100 * share);
        std::ignore = std::fflush(stderr);
    };
}

}  // namespace spinlab::cli
