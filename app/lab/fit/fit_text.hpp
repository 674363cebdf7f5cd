#pragma once

// A fit's numbers as a report writes them.

#include "app/lab/fit/fit.hpp"

namespace spinlab {

/// Such as "1.503 ± 0.012 kg". The error has two digits, and the value as many places.
[[nodiscard]] std::string value_with_error(const Estimate& estimate);
[[nodiscard]] std::string value_of(const FixedSetting& fixed);
/// Such as "0.010 from the scatter of the points, 0.007 from slope θ". Empty if it has only one source.
[[nodiscard]] std::string error_shares_of(const Estimate& estimate);
/// The trials behind a mean, or nothing.
[[nodiscard]] std::string spread_of(const Estimate& estimate);
/// A time of the file, with its unit. A logger's timestamp keeps all of its digits.
[[nodiscard]] std::string file_time(double time, const Recording& recording);
/// Such as "5, 17": the file's lines of these rows.
[[nodiscard]] std::string lines_of(const Table& table, std::span<const std::size_t> rows);

}  // namespace spinlab
