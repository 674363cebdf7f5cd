#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace spinlab::test {

/// The lines of a [parts] table with 3 to 15 bodies: a row, a pile, a box of things, an exact fit or a linkage. The
/// same seed, `mirrored`, gives its image in the y axis.
[[nodiscard]] std::vector<std::string> random_crowd(std::uint64_t seed, bool mirrored = false);

}  // namespace spinlab::test
