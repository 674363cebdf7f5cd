#pragma once

#include "app/core/lessons/lesson.hpp"
#include "tests/fuzz/target.hpp"

namespace spinlab::fuzz {

inline void require_round_trip(const Lesson& lesson) {
    const std::string text = lesson_text(lesson);
    try {
        require(parse_lesson(text, "saved.spinlab") == lesson, "this opens as it was saved:\n" + text);
    } catch (const InputError& error) {
        require(false, "this opens (" + std::string(error.what()) + "):\n" + text);
    }
}

}  // namespace spinlab::fuzz
