#pragma once

#include "app/lab/fit/fit.hpp"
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
/// With every other setting unset, as on the command line.
[[nodiscard]] FitRequest student_request(std::string_view typed, const std::string& file,
                                         std::vector<std::string> free);

inline constexpr double lab_g = 9.81;
[[nodiscard]] double rolling_acceleration(double degrees, double beta);

/// Within four standard errors.
void expect_finds(const Estimate& estimate, double truth);
/// Fits 200 recordings. The first estimate must lie within one standard error of the truth about two times in three,
/// and hardly any fit may give a warning.
void expect_honest_errors(double truth, const std::function<FitRequest(std::uint64_t seed)>& request);

}  // namespace spinlab::test
