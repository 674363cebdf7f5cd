#pragma once

#include <gtest/gtest.h>

#include "scenes/kit/model_run.hpp"

namespace spinlab::test {

/// `assignments` is such as "mu=0.2 beta=2.5". With no duration, the scene's own.
[[nodiscard]] Settings settings_of(std::string_view scene, std::string_view assignments = {},
                                   std::optional<double> duration = {});
[[nodiscard]] std::unique_ptr<Run> run_of(std::string_view scene, std::string_view assignments = {},
                                          std::optional<double> duration = {});

/// The trajectories of a built-in scene's run.
[[nodiscard]] const std::vector<Trajectory>& motions_of(const Run& run);

// These throw if there is no such column, or if it holds something else.
[[nodiscard]] Cell cell_at(const Run& run, std::string_view column, double t);
[[nodiscard]] double number_at(const Run& run, std::string_view column, double t);
[[nodiscard]] std::string_view word_at(const Run& run, std::string_view column, double t);
/// The columns PREFIXx, PREFIXy and PREFIXz.
[[nodiscard]] Vector3 vector_at(const Run& run, const std::string& prefix, double t);
[[nodiscard]] Cell outcome_of(const Run& run, std::string_view name);
[[nodiscard]] double outcome_number(const Run& run, std::string_view name);

/// Numbers agree to this share of their size, or of 1 if that is more.
[[nodiscard]] testing::AssertionResult cells_agree(const Cell& got, const Cell& expected, double tolerance);

/// Why such settings are refused, or nothing.
[[nodiscard]] std::string refusal_of(std::string_view scene, std::string_view assignments);

[[nodiscard]] std::vector<std::string_view> event_names(const std::vector<Event>& events);

}  // namespace spinlab::test
