#pragma once

#include "scenes/run.hpp"

namespace spinlab::presenter {

/// Events of one kind that happen together.
struct EventMark {
    double t = 0;
    std::string label;

    [[nodiscard]] std::string label_with_time() const;
};

/// For a time line or a plot. Those that would come less than `apart` seconds after another are left out.
[[nodiscard]] std::vector<EventMark> event_marks(const Run& run, double apart);

}  // namespace spinlab::presenter
