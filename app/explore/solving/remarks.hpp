#pragma once

#include <string>

#include "app/explore/solving/problem.hpp"
#include "app/lessons/typed/typed_settings.hpp"

namespace spinlab::solving {

/// In quotes, for a sentence in the window.
[[nodiscard]] std::string label_of(const Setting& variable);

/// Sentences on all that the bare answers do not tell. There are none for a single root in the first range, unless a
/// run has a warning.
[[nodiscard]] std::vector<std::string> remarks_on(const Problem& problem, const Findings& findings, Wording wording);

}  // namespace spinlab::solving
