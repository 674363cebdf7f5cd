#pragma once

#include "app/lessons/lesson.hpp"

namespace spinlab::web {

/// The codes of the languages that a page can be in. English is the first.
[[nodiscard]] std::vector<std::string_view> page_languages();

struct WebPage {
    std::string html;
    /// A sentence for each thing that the lesson asks for, and that stays on the desktop.
    std::vector<std::string> omissions;
};

/// Throws an InputError if there is nothing that a page could show, and std::runtime_error if the player is missing.
[[nodiscard]] WebPage web_page_of(Lesson lesson, std::string_view language, bool has_answers);

}  // namespace spinlab::web
