#pragma once

// A table in which the distances were set, and the time from the release to each was taken more than once.

#include "app/lessons/recording/recording.hpp"

namespace spinlab {

/// The first time of each distance makes the first trial, and so on. The repeats may stand side by side, or one under
/// the other. Nothing, if the table is of another kind. Throws an InputError if its times do not suit that.
[[nodiscard]] std::optional<Recording> stopwatch_trials(const std::string& name, const Table& table);

}  // namespace spinlab
