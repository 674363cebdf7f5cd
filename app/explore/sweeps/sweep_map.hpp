#pragma once

#include "app/explore/sweeps/sweep.hpp"

namespace spinlab {

/// A sweep of two axes, across and up, that is solved coarsely at first and then ever finer.
class SweepMap {
public:
    explicit SweepMap(Sweep sweep);

    [[nodiscard]] const Sweep& sweep() const { return sweep_; }
    [[nodiscard]] const SweepAxis& across() const { return sweep_.axes().at(0); }
    [[nodiscard]] const SweepAxis& up() const { return sweep_.axes().at(1); }
    /// Every so many columns and rows are solved. 0 until the first refinement.
    [[nodiscard]] std::int64_t stride() const { return stride_; }
    [[nodiscard]] bool is_finished() const { return stride_ == 1; }
    /// Both must be multiples of the stride.
    [[nodiscard]] const SweepPoint& at(std::int64_t column, std::int64_t row) const;

    /// Halves the stride, solving no point twice. False if it was stopped first.
    bool refine(const Workers& workers = {}, const Progress& progress = {});

private:
    Sweep sweep_;
    std::vector<SweepPoint> points_;
    std::int64_t stride_ = 0;
    std::int64_t solved_ = 0;
};

}  // namespace spinlab
