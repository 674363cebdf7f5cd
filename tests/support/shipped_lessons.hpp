#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "app/lessons/gallery/gallery.hpp"
#include "tests/support/paths.hpp"

namespace spinlab::test {

/// The names of the English files, without their ending.
inline std::set<std::string> shipped_lesson_names() {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(source_path("resources/lessons"))) {
        if (entry.is_regular_file()) names.insert(entry.path().stem().string());
    }
    return names;
}

inline std::set<std::string> shipped_lesson_names_with_gallery() {
    std::set<std::string> names = shipped_lesson_names();
    for (const EmbeddedFile& file : gallery_files()) names.emplace(file.name);
    return names;
}

}  // namespace spinlab::test
