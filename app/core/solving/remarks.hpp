#pragma once

#include <string>

#include "app/core/solving/problem.hpp"

namespace spinlab::solving {

/// The command line speaks of names and gives ten digits. The window speaks of labels and gives six.
enum class Wording : std::uint8_t { names, labels };

/// Sentences on all that the bare answers do not tell. There are none for a single root in the first range.
[[nodiscard]] std::vector<std::string> remarks_on(const Problem& problem, const Findings& findings, Wording wording);

}  // namespace spinlab::solving
