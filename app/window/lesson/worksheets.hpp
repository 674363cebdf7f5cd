#pragma once

#include <QString>

#include "app/lessons/lesson.hpp"

namespace spinlab::window {

struct Worksheets {
    /// A sheet for each variant, and then the key. Each starts on a new page.
    std::string pdf;
    /// What the teacher should know about the variants.
    std::vector<std::string> remarks;
};

/// `advance` is told the share that is done, and may throw.
[[nodiscard]] Worksheets worksheets_of(const Lesson& lesson, std::size_t count,
                                       const std::function<void(double)>& advance);

}  // namespace spinlab::window
