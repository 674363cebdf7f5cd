#pragma once

#include "app/files/csv.hpp"
#include "app/files/output_file.hpp"
#include "app/files/progress.hpp"

namespace spinlab {

inline constexpr double default_interval = 0.01;
inline constexpr std::int64_t max_rows = 10'000'000;

/// 0, interval, 2 · interval and so on, as the decimals that people expect, and last the end itself.
class RowTimes {
public:
    /// Throws an InputError if the interval is not positive, or gives too many rows.
    RowTimes(double end, double interval);

    [[nodiscard]] std::int64_t size() const { return size_; }
    [[nodiscard]] double operator[](std::int64_t row) const;

private:
    double end_;
    /// The interval is `digits_ / power_`, both whole if it is a short decimal.
    double digits_;
    double power_ = 1;
    std::int64_t size_ = 0;
};

using ByteSink = std::function<void(std::string_view)>;

void write_trajectory(const Run& run, const RowTimes& times, Dialect dialect, const ByteSink& write,
                      const Progress& progress = {});
void write_events(const Run& run, Dialect dialect, OutputFile& file);

}  // namespace spinlab
