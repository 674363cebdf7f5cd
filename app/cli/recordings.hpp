#pragma once

// The flags that choose from a recording, which `fit` and `acceleration` share.

#include "app/cli/commands.hpp"
#include "app/lab/fit/fit.hpp"

namespace spinlab::cli {

/// One column by its heading, its name or its number in the file, or two with a comma between them.
[[nodiscard]] DataColumn data_named(const Recording& recording, std::string_view typed);
[[nodiscard]] std::string unit_named(std::string_view typed, std::string_view scene_unit);
/// That of --run, if it is given and names one.
[[nodiscard]] std::optional<std::size_t> run_from(const RecordingArguments& arguments, const Table& table);
/// With no matches yet: the run of the table, or all of its runs, or the repeats of a stopwatch table.
[[nodiscard]] std::vector<Recording> trials_in(const std::string& name, const std::shared_ptr<const Table>& table,
                                               std::size_t run, const RecordingArguments& arguments);
/// The same for each file. `run_in` says which run, unless --run does.
[[nodiscard]] std::vector<Recording> trials_in(std::span<const std::string> paths, const RecordingArguments& arguments,
                                               const std::function<std::size_t(const Table&)>& run_in = {});
/// Applies all flags but those that choose the table and its run.
void choose_points(std::span<Recording> trials, const RecordingArguments& arguments);

/// Rows of name, value and standard error. Means also have their spread, and the number of their trials.
void write_estimates(std::span<const Estimate> estimates, Dialect dialect, OutputFile& file);
/// Tells of the trials behind each mean on the standard error stream.
void report_spreads(std::span<const Estimate> estimates);

}  // namespace spinlab::cli
