#pragma once

#include <map>

#include "scenes/scene.hpp"

namespace spinlab::test {

struct SoakReport {
    /// How many runs ended in each way.
    std::map<std::string, std::int64_t> endings;
    /// Each with the call that repeats it.
    std::vector<std::string> faults;

    void add(const SoakReport& other);
};

/// Why it stopped, without the time.
[[nodiscard]] std::string ending_of(const Run& motion);

/// One run for each seed from `first` up to, but without, `last`. A quarter stay within the sliders, where a stop is a
/// fault. The others draw from the whole of the limits, with zeros, ties and extremes favoured.
[[nodiscard]] SoakReport soak(const Scene& scene, std::int64_t first, std::int64_t last);

}  // namespace spinlab::test
