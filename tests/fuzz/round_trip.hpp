#pragma once

#include <algorithm>

#include "app/lessons/lesson.hpp"
#include "scenes/mechanisms/mechanism_scene.hpp"
#include "tests/fuzz/target.hpp"

namespace spinlab::fuzz {

/// Each reading of a mechanism makes a scene of its own, and settings of two scenes are never equal.
inline bool are_the_same(const Lesson& one, const Lesson& other) {
    const auto* first = dynamic_cast<const MechanismScene*>(&one.settings.topic());
    const auto* second = dynamic_cast<const MechanismScene*>(&other.settings.topic());
    if (first && second)
        return first->mechanism().parts == second->mechanism().parts && lesson_text(one) == lesson_text(other);
    const auto is_of_a_scene = [](const Step& step) { return is_builtin(step.settings.topic()); };
    return std::ranges::all_of(one.steps, is_of_a_scene) ? one == other : lesson_text(one) == lesson_text(other);
}

inline void require_round_trip(const Lesson& lesson) {
    const std::string text = lesson_text(lesson);
    try {
        require(are_the_same(parse_lesson(text, "saved.spinlab"), lesson), "this opens as it was saved:\n" + text);
    } catch (const InputError& error) {
        require(false, "this opens (" + std::string(error.what()) + "):\n" + text);
    }
}

}  // namespace spinlab::fuzz
