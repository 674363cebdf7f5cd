#pragma once

#include <filesystem>
#include <string>

namespace spinlab {

inline constexpr std::size_t megabyte = 1'000'000;

/// Throws an InputError that names the file if it is missing, unreadable, a folder, or larger than `most_bytes`.
[[nodiscard]] std::string read_whole_file(const std::filesystem::path& path, std::size_t most_bytes);
void require_size_within(std::uintmax_t bytes, std::size_t most_bytes, std::string_view file_name);

}  // namespace spinlab
