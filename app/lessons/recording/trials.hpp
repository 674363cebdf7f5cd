#pragma once

// Several recordings of one experiment. A `Recording` is the trial on show, and holds the others.

#include "app/lessons/recording/recording.hpp"

namespace spinlab {

inline constexpr std::size_t most_trials = 100;

/// All of them in their order, each on its own. A single recording is one trial.
[[nodiscard]] std::vector<Recording> trials_of(const Recording& recording);
/// The reverse. The errors of the measured settings are those of the trial that is `shown`. Throws an InputError if
/// there are too many.
[[nodiscard]] Recording as_trials(std::vector<Recording> trials, std::size_t shown = 0);
/// The file's name, and its run if it has several.
[[nodiscard]] std::string trial_name(const Recording& trial);

}  // namespace spinlab
