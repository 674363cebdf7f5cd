#pragma once

#include <gtest/gtest.h>

#include "app/lessons/lesson.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {

/// `text` follows the heading `[parts]`, and may go on with other tables.
inline std::unique_ptr<Run> run_that_may_stop(const std::string& text, double duration) {
    Settings settings = parse_lesson("format = 2\n[parts]\n" + text, "file").settings;
    settings.duration = duration;
    return run(settings);
}

inline std::unique_ptr<Run> exact_run(const std::string& text, double duration) {
    auto motion = run_that_may_stop(text, duration);
    EXPECT_EQ(motion->early_stop(), "");
    EXPECT_FALSE(motion->time_of("approximate"));
    return motion;
}

inline std::string refusal_of_parts(const std::string& text) {
    try {
        std::ignore = run_that_may_stop(text, 1);
    } catch (const InputError& error) {
        return error.what();
    }
    return "it was not refused";
}

}  // namespace spinlab::test
