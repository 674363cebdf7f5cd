#pragma once

#include "scenes/mechanisms/motion/situation.hpp"

namespace spinlab::mechanism {

/// Deals all blows that are due, as one. It gives the reason why that cannot be done, or nothing.
[[nodiscard]] std::string deal_blows(const Assembly& assembly, Situation& situation);

}  // namespace spinlab::mechanism
