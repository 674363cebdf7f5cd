#pragma once

#include <filesystem>

#include "app/core/files/csv.hpp"
#include "app/core/files/output_file.hpp"
#include "engine/grains/clump.hpp"

namespace spinlab {

inline constexpr std::size_t most_spheres = 100'000;

/// Throws an InputError that names the file and the line.
[[nodiscard]] grains::Clump read_clump(const std::filesystem::path& path);
void write_clump(const grains::Clump& clump, Dialect dialect, OutputFile& file);

}  // namespace spinlab
