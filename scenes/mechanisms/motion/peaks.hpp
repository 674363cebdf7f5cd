#pragma once

#include <algorithm>
#include <optional>

#include "scenes/scene.hpp"

namespace spinlab::mechanism {

/// Finds the peaks of a series. What rises and falls by no more than its noise has none.
class Peaks {
public:
    struct Peak {
        double time = 0;
        double value = 0;
    };

    /// A smooth peak `is_summit`. Any other point must stand clear of the one before, so a plateau has its first time.
    void add(double t, double value, double noise, bool is_summit) {
        if (!rising_) {
            if (trough_ && !(value > *trough_ + noise)) {
                trough_ = std::min(*trough_, value);
                return;
            }
            rising_ = {t, value};
            level_ = value;
        } else if (value > level_ + noise || (is_summit && value >= level_ - noise)) {
            has_risen_ = has_risen_ || value > level_ + noise;
            rising_ = {t, std::max(value, rising_->value)};
            level_ = value;
        } else if (value < rising_->value - noise) {
            if (has_risen_) count(rising_->time);
            close(noise);
            trough_ = value;
            has_risen_ = true;
        } else {
            rising_->value = std::max(rising_->value, value);
        }
    }

    /// Peaks that are alike but for the errors of a long run count as equal, and the first is meant.
    void close(double noise) {
        if (rising_ && (!highest_ || rising_->value > highest_->value + 10 * noise)) highest_ = rising_;
        rising_.reset();
    }

    [[nodiscard]] const std::optional<Peak>& highest() const { return highest_; }
    [[nodiscard]] Cell period() const { return count_ < 2 ? Cell() : (last_ - first_) / (count_ - 1); }
    [[nodiscard]] double first_time() const { return first_; }

private:
    void count(double t) {
        if (count_++ == 0) first_ = t;
        last_ = t;
    }

    /// The peak that is being climbed, and the value at its time.
    std::optional<Peak> rising_;
    double level_ = 0;
    /// A peak at the very start is no swing's.
    bool has_risen_ = false;
    std::optional<double> trough_;
    std::optional<Peak> highest_;
    int count_ = 0;
    double first_ = 0;
    double last_ = 0;
};

}  // namespace spinlab::mechanism
