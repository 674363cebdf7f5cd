#pragma once

#include "app/core/lab/fit.hpp"
#include "tests/support/random.hpp"

namespace spinlab::test {

/// With mean 0 and standard deviation 1.
[[nodiscard]] double normal_noise(Random& random);

struct MadeColumn {
    std::string heading;
    std::function<double(double t)> value;
    double noise = 0;
};

/// A file with `rows` rows from 0 to `end` seconds.
[[nodiscard]] std::string made_file(const std::vector<MadeColumn>& columns, double end, int rows, Random& random);
/// With the choices that are proposed for it.
[[nodiscard]] Recording recording_of(std::string file, const Settings& settings);
/// Such as "incline angle=10 beta=2".
[[nodiscard]] Settings typed_settings(std::string_view words);

}  // namespace spinlab::test
