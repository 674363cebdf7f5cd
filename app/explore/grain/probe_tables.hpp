#pragma once

#include "app/files/csv.hpp"
#include "app/files/output_file.hpp"
#include "app/files/progress.hpp"
#include "engine/grains/survey.hpp"

namespace spinlab {

/// Of points, of orientations and of rolls, each.
inline constexpr std::int64_t most_directions = 2'000'000;
inline constexpr std::int64_t most_probes = 1'000'000'000;

/// Throws an InputError with the reason, if the experiment is impossible or past a limit.
void require_possible(const grains::Experiment& experiment);

/// Each table is written if it has a file.
struct ProbeFiles {
    OutputFile* probes = nullptr;
    OutputFile* asperities = nullptr;
    OutputFile* summary = nullptr;
};

grains::Summary write_probe_tables(const grains::Prober& prober, Dialect dialect, const ProbeFiles& files, int threads,
                                   const Progress& progress = {});

}  // namespace spinlab
