#pragma once

// The flags that choose from a recording, which `fit` and `acceleration` share.

#include "app/cli/commands.hpp"
#include "app/core/fit/fit.hpp"

namespace spinlab::cli {

/// One column by its heading, its name or its number in the file, or two with a comma between them.
[[nodiscard]] DataColumn data_named(const Recording& recording, std::string_view typed);
[[nodiscard]] std::string unit_named(std::string_view typed, std::string_view scene_unit);
/// That of --run, if it is given.
[[nodiscard]] std::optional<std::size_t> run_from(const RecordingArguments& arguments, const Table& table);
/// Applies all flags but those that choose the table and its run.
void choose_points(Recording& recording, const RecordingArguments& arguments);

/// Rows of name, value and standard error.
void write_estimates(std::span<const Estimate> estimates, Dialect dialect, OutputFile& file);

}  // namespace spinlab::cli
