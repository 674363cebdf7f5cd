#pragma once

#include <string>

#include "app/core/solving/problem.hpp"

namespace spinlab::solving {

/// The command line speaks of names and gives ten digits. The window speaks of labels and degrees, with six.
enum class Wording : std::uint8_t { names, labels };

/// In quotes, for a sentence in the window.
[[nodiscard]] std::string label_of(const Setting& variable);

/// Sentences on all that the bare answers do not tell. There are none for a single root in the first range, unless a
/// run has a warning.
[[nodiscard]] std::vector<std::string> remarks_on(const Problem& problem, const Findings& findings, Wording wording);

}  // namespace spinlab::solving
