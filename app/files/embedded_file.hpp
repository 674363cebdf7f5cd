#pragma once

#include <string_view>

namespace spinlab {

/// A file of `resources` that `embed_files` has compiled into the program.
struct EmbeddedFile {
    std::string_view folder;
    /// Without its extension.
    std::string_view name;
    std::string_view text;
};

}  // namespace spinlab
