#pragma once

// The mechanisms that come with the program. The build puts the files of resources/gallery into it, and each is made
// into a scene when it is first asked for.

#include "scenes/scene.hpp"

namespace spinlab {

struct GalleryFile {
    /// Its folder, which is among `gallery_subjects`.
    std::string_view subject;
    std::string_view name;
    std::string_view text;
};

/// In the order in which they are offered.
[[nodiscard]] std::vector<Word> gallery_subjects();
/// By subject, and then by name.
[[nodiscard]] std::span<const GalleryFile> gallery_files();
/// Null if there is none.
[[nodiscard]] const GalleryFile* find_gallery_file(std::string_view name);
[[nodiscard]] inline bool is_in_gallery(const Topic& topic) { return find_gallery_file(topic.name) != nullptr; }

/// A MechanismScene in the reader's language, which lasts as long as the program does.
[[nodiscard]] const Scene& gallery_scene(const GalleryFile& file);
/// Whether its free-body arrows are shown from the start, as where nothing else is to be seen.
[[nodiscard]] bool starts_with_forces(const GalleryFile& file);

}  // namespace spinlab
