#pragma once

#include <filesystem>
#include <string_view>

namespace spinlab::test {

[[nodiscard]] std::filesystem::path source_path(std::string_view relative = {});
/// One of the programs of this build.
[[nodiscard]] std::filesystem::path program_path(std::string_view name);

}  // namespace spinlab::test
