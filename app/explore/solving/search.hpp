#pragma once

// Finds every place at which a function of one number takes a wanted value. The function may jump and have holes.

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "scenes/settings.hpp"

namespace spinlab::solving {

/// Why the function has no value somewhere. A run that is `dear` would take more effort than it was allowed.
enum class Hole : std::uint8_t { impossible, stopped, dear, empty };

struct Trial {
    double value = 0;
    std::optional<Hole> hole;
    bool is_approximate = false;
    std::int64_t effort = 0;

    [[nodiscard]] bool is_cut_short() const { return hole == Hole::stopped || hole == Hole::dear; }
};

/// Words are given by their numbers, whose order means nothing.
enum class ValueKind : std::uint8_t { number, count, word };

struct Search {
    /// It is called from several threads at once.
    std::function<Trial(double, std::optional<std::int64_t> most_effort)> function;
    double wanted = 0;
    ValueKind kind = ValueKind::number;
    /// This range is searched first.
    Range range;
    /// While nothing is found, the search goes on outward as far as this.
    Range reach;
    /// The size of an ordinary argument. A range that is far wider gets more trials at this scale.
    double usual_size = 1;
    /// This argument is tried too, if it lies in the range.
    double present = 0;
};

/// A stretch on which the function has the wanted value, or a single point.
struct Root {
    Range stretch;
    /// An end is an edge if the function is seen to leave the value there. Both ends of a point are edges.
    bool low_is_edge = true;
    bool high_is_edge = true;
};

/// The function passes the wanted value without taking it.
struct Jump {
    double at = 0;
    double before = 0;
    double after = 0;
};

struct Findings {
    std::vector<Root> solutions;
    std::vector<Jump> jumps;
    Range searched;
    /// The argument and the value of the trial that came nearest, if any had a value.
    std::optional<std::pair<double, double>> nearest;
    /// For each kind of hole that was met, the argument in it that is nearest the present one.
    std::map<Hole, double> holes;
    /// Of the arguments whose values are only approximate, the one that is nearest the present one.
    std::optional<double> approximate;
    /// False if the function is so wild that the search ran out of trials.
    bool complete = true;
    /// It would have gone further outward, if runs did not take so long there.
    bool has_tired = false;

    /// The points and the edges of the stretches, in rising order. The function has the wanted value at each.
    [[nodiscard]] std::vector<double> answers() const;
};

/// A range is first cut into this many equal parts.
inline constexpr int scan_parts = 200;

[[nodiscard]] Findings find_solutions(const Search& search);

}  // namespace spinlab::solving
