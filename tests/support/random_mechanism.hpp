#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace spinlab::test {

/// The lines of a [parts] table. Ties, zero masses and redundant joints are favoured. The same seed, `mirrored`, gives
/// the image of the same mechanism in the y axis.
[[nodiscard]] std::vector<std::string> random_parts(std::uint64_t seed, bool mirrored = false);

}  // namespace spinlab::test
