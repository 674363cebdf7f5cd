#pragma once

#include <filesystem>

#include "app/files/csv.hpp"
#include "app/files/output_file.hpp"
#include "scenes/grain.hpp"

namespace spinlab {

/// Throws an InputError that names the file and the line.
[[nodiscard]] grains::Clump read_clump(const std::filesystem::path& path);
void write_clump(const grains::Clump& clump, Dialect dialect, OutputFile& file);

}  // namespace spinlab
