#pragma once

#include "tests/support/soak.hpp"

namespace spinlab::test {

/// One run for each seed from `first` up to, but without, `last`, of a mechanism of the gallery or of the reference
/// tables. Its sliders are set at random, and it runs up to five times as long as its file says.
[[nodiscard]] SoakReport soak_textbook(std::int64_t first, std::int64_t last);

}  // namespace spinlab::test
