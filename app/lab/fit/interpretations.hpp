#pragma once

// The ways in which a recording can be understood, as far as neither its file nor its user has settled that.

#include "app/lessons/recording/recording.hpp"

namespace spinlab {

/// The recording with every plausible combination of the directions and units that are only guessed. The most natural
/// come first: the units that were proposed, and the numbers with the signs that they have in the file.
[[nodiscard]] std::vector<Recording> interpretations_of(const Recording& recording);

[[nodiscard]] bool has_same_units(const Recording& one, const Recording& other);

/// How `other` differs from `one`, in words such as: “x” reversed.
[[nodiscard]] std::string difference_between(const Recording& one, const Recording& other);

}  // namespace spinlab
