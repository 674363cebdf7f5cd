#pragma once

// The mechanisms that come with the program. The build puts the files of resources/gallery into it, and each is made
// into a scene when it is first asked for.

#include "app/files/embedded_file.hpp"
#include "scenes/scene.hpp"

namespace spinlab {

/// In the order in which they are offered.
[[nodiscard]] std::vector<Word> gallery_subjects();
/// By folder, which is among the subjects, and then by name.
[[nodiscard]] std::span<const EmbeddedFile> gallery_files();
/// Null if there is none.
[[nodiscard]] const EmbeddedFile* find_gallery_file(std::string_view name);
[[nodiscard]] inline bool is_in_gallery(const Topic& topic) { return find_gallery_file(topic.name) != nullptr; }

/// A MechanismScene in the reader's language, which lasts as long as the program does.
[[nodiscard]] const Scene& gallery_scene(const EmbeddedFile& file);
/// Whether its free-body arrows are shown from the start, as where nothing else is to be seen.
[[nodiscard]] bool starts_with_forces(const EmbeddedFile& file);

}  // namespace spinlab
