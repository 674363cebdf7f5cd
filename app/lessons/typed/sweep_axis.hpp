#pragma once

#include <cstdint>

#include "scenes/scene.hpp"

namespace spinlab {

inline constexpr std::int64_t max_sweep_points = 10'000'000;

/// Evenly spaced values of one setting, or of the duration, with both ends among them.
class SweepAxis {
public:
    /// The setting must outlive it.
    SweepAxis(const Setting& setting, double from, double to, std::int64_t count);
    /// From NAME=FROM:TO:COUNT, or an InputError.
    [[nodiscard]] static SweepAxis typed(const Scene& scene, std::string_view text);

    [[nodiscard]] const Setting& setting() const { return *setting_; }
    [[nodiscard]] Range range() const { return {from_, to_}; }
    [[nodiscard]] std::int64_t size() const { return count_; }
    /// The decimal that people expect: 0.3, not 0.30000000000000004.
    [[nodiscard]] double operator[](std::int64_t index) const;
    void apply(Settings& settings, std::int64_t index) const;

    bool operator==(const SweepAxis&) const = default;

private:
    const Setting* setting_;
    double from_;
    double to_;
    std::int64_t count_;
    /// The power of ten that makes both ends whole, or 0 if they are not short decimals.
    double power_ = 0;
};

}  // namespace spinlab
