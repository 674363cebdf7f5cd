#pragma once

#include <algorithm>

#include "app/explore/solving/search.hpp"

namespace spinlab::solving {

/// Arguments that differ by less than this share of their size count as one answer.
inline constexpr double same_answer = 1e-9;

/// How a trial stands to the wanted value.
enum class Standing : std::uint8_t { hole, below, met, above };

[[nodiscard]] inline bool on_opposite_sides(Standing one, Standing other) {
    return std::min(one, other) == Standing::below && std::max(one, other) == Standing::above;
}

/// What is known of the function so far. No argument is tried twice.
class Curve {
public:
    /// The search must outlive it.
    explicit Curve(const Search& search);

    [[nodiscard]] const Search& search() const { return search_; }
    const Trial& at(double x);
    /// On all cores.
    void try_all(std::vector<double> arguments);
    [[nodiscard]] std::int64_t effort() const { return effort_; }
    /// For each later trial.
    void allow_effort(std::int64_t most) { most_effort_ = most; }
    [[nodiscard]] std::size_t trial_count() const { return trials_.size(); }
    /// The arguments that have been tried, in rising order.
    [[nodiscard]] std::vector<double> tried() const;
    /// The tried arguments on either side of a tried one, or itself at an end.
    [[nodiscard]] Range neighbours(double x) const;
    /// The tried argument in the range whose value is nearest the wanted one. Among equals it is the middle one.
    [[nodiscard]] std::optional<double> best_in(Range range) const;

    [[nodiscard]] double miss(double x) { return at(x).value - search_.wanted; }
    [[nodiscard]] Standing standing(double x);
    /// False if something that matters happens between the two.
    [[nodiscard]] bool alike(double x, double y);

    /// Judges from the trials so far how small a miss is only rounding.
    void calibrate();
    [[nodiscard]] double tolerance() const { return tolerance_; }
    /// The size of the values that matter.
    [[nodiscard]] double value_size() const;
    /// The function is zero but for rounding, wherever it was tried.
    [[nodiscard]] bool is_noise() const { return is_noise_; }

    /// The size against which differences in the argument are judged.
    [[nodiscard]] double size_at(double x) const;
    /// No argument worth trying lies between the two.
    [[nodiscard]] bool touching(double low, double high) const;

    /// Closes in on where the miss passes `level`, between two arguments on either side of that. It gives up at a hole.
    std::optional<double> crossing(Range bracket, double level = 0);

private:
    const Trial& keep(double x, const Trial& trial);

    const Search& search_;
    std::map<double, Trial> trials_;
    std::int64_t effort_ = 0;
    std::optional<std::int64_t> most_effort_;
    double tolerance_ = 0;
    bool is_noise_ = false;
};

}  // namespace spinlab::solving
