#include "tests/support/paths.hpp"

namespace spinlab::test {

std::filesystem::path source_path(std::string_view relative) {
    return std::filesystem::path(SPINLAB_SOURCE_DIR) / relative;
}

std::filesystem::path program_path(std::string_view name) { return std::filesystem::path(SPINLAB_PROGRAM_DIR) / name; }

}  // namespace spinlab::test
