// The search only decides where to try the function: on a grid, then wherever neighbours differ, and in each dip toward
// the wanted value. What the trials mean is left to `read_findings`.

#include "app/explore/solving/search.hpp"

#include <algorithm>
#include <boost/math/tools/minima.hpp>
#include <cmath>
#include <numeric>

#include "app/explore/solving/findings.hpp"

namespace spinlab::solving {
namespace {

constexpr std::size_t most_trials = 20'000;
constexpr int outward_parts = 40;
constexpr int trials_per_decade = 6;
/// Outward, the range grows by its first width, then by ten times that, and so on up to this power of ten.
constexpr int outward_decades = 6;
/// About two seconds of one core.
constexpr std::int64_t least_effort_allowed = 800'000;
constexpr std::int64_t slow_run = least_effort_allowed / (2 * outward_parts);

class Searcher {
public:
    explicit Searcher(const Search& search) : search_(search), curve_(search) {}

    Findings run() {
        Range searched = search_.range;
        scan(searched, scan_parts);
        Findings findings = examine(searched);
        // Far outside its slider, a run may take a million times as long. Whoever wants that can give the range.
        const std::int64_t most_effort = std::max<std::int64_t>(3 * curve_.effort(), least_effort_allowed);
        curve_.allow_effort(most_effort / 20);
        for (int decade = 0; decade <= outward_decades; ++decade) {
            if (!findings.answers().empty() || !findings.complete) break;
            // Rounding grows with the settings, and far out it would pass for a value.
            if (curve_.is_noise() && decade > 2) break;
            const double growth = (search_.range.high - search_.range.low) * std::pow(10, decade);
            const Range wider{further(searched.low, std::max(search_.range.low - growth, search_.reach.low)),
                              further(searched.high, std::min(search_.range.high + growth, search_.reach.high))};
            if (wider.low == searched.low && wider.high == searched.high) break;
            findings.has_tired = curve_.effort() > most_effort;
            if (findings.has_tired) break;
            scan({wider.low, searched.low}, outward_parts);
            scan({searched.high, wider.high}, outward_parts);
            searched = wider;
            findings = examine(searched);
        }
        return findings;
    }

private:
    /// Runs that the engine has to stop are slow, and still wilder settings will not mend them.
    double further(double end, double next) {
        const bool is_first = end == search_.range.low || end == search_.range.high;
        return !is_first && curve_.at(end).is_cut_short() ? end : next;
    }

    void scan(Range range, int parts) {
        if (range.low >= range.high) return;
        std::vector<double> grid;
        const auto try_within = [&](double x) {
            if (x >= range.low && x <= range.high) grid.push_back(x);
        };
        const double part = (range.high - range.low) / parts;
        for (int i = 0; i <= parts; ++i)
            grid.push_back(std::lerp(range.low, range.high, static_cast<double>(i) / parts));
        // These show the slope at each end, without which a dip in the outermost part would go unseen.
        try_within(range.low + part / 1024);
        try_within(range.high - part / 1024);
        try_within(search_.present);
        try_within(0);
        // Near zero, equal parts would step over whole powers of ten.
        for (int i = -3 * trials_per_decade;; ++i) {
            const double x = search_.usual_size * std::pow(10, static_cast<double>(i) / trials_per_decade);
            if (x > 3 * part) break;
            try_within(x);
            try_within(-x);
        }
        curve_.try_all(std::move(grid));
    }

    Findings examine(Range searched) {
        curve_.calibrate();
        close_in_on_changes();
        if (search_.kind == ValueKind::number) {
            for (const double x : dips()) descend(x);
            close_in_on_changes();
        }
        Findings findings = read_findings(curve_, searched);
        findings.complete = !out_of_trials();
        return findings;
    }

    [[nodiscard]] bool out_of_trials() const { return curve_.trial_count() >= most_trials; }

    /// Ends with each change of standing between two touching arguments. New trials may show further changes.
    void close_in_on_changes() {
        if (search_.kind == ValueKind::number) {
            const std::vector<double> known = curve_.tried();
            for (std::size_t i = 1; i < known.size() && !out_of_trials(); ++i) {
                if (on_opposite_sides(curve_.standing(known[i - 1]), curve_.standing(known[i])))
                    curve_.crossing({known[i - 1], known[i]});
            }
        }
        for (double low = curve_.tried().front(); !out_of_trials();) {
            const double high = curve_.neighbours(low).high;
            if (high == low) break;
            if (curve_.alike(low, high) || curve_.touching(low, high) || is_barren_rim(low, high))
                low = high;
            else
                curve_.at(std::midpoint(low, high));
        }
    }

    /// Where runs are slow, the rim of a hole is only followed closely if the value may be met there.
    bool is_barren_rim(double low, double high) {
        const bool hole_is_above = curve_.at(high).hole.has_value();
        const double rim = hole_is_above ? low : high;
        const Trial& hole = curve_.at(hole_is_above ? high : low);
        if (!hole.hole || !(hole.is_cut_short() || std::max(hole.effort, curve_.at(rim).effort) > slow_run))
            return false;
        if (high - low > 1e-4 * curve_.size_at(rim) || curve_.standing(rim) == Standing::met) return false;
        const double inland = hole_is_above ? curve_.neighbours(rim).low : curve_.neighbours(rim).high;
        if (search_.kind != ValueKind::number || curve_.at(inland).hole) return true;
        const double gain = std::abs(curve_.miss(inland)) - std::abs(curve_.miss(rim));
        return 100 * gain < std::abs(curve_.miss(rim));
    }

    /// How much farther from the wanted value the worse neighbour is, if `x` is the bottom of a dip, and otherwise 0.
    double depth_of_dip(double x) {
        const auto [low, high] = curve_.neighbours(x);
        const Standing standing = curve_.standing(x);
        if (standing == Standing::hole || standing == Standing::met) return 0;
        if (!curve_.alike(low, x) || !curve_.alike(x, high) || curve_.touching(low, x) || curve_.touching(x, high))
            return 0;
        const double left = std::abs(curve_.miss(low)) - std::abs(curve_.miss(x));
        const double right = std::abs(curve_.miss(high)) - std::abs(curve_.miss(x));
        return std::min(left, right) < 0 ? 0 : std::max(left, right);
    }

    std::vector<double> dips() {
        std::vector<double> bottoms = curve_.tried();
        std::erase_if(bottoms, [&](double x) { return depth_of_dip(x) <= 1e-8 * std::abs(curve_.miss(x)); });
        // A dip seldom goes down by more than its depth, and a chaotic outcome has hundreds. Of those that are too
        // shallow, only the likeliest are searched for a spike.
        constexpr std::size_t most_long_shots = 8;
        const auto depths_to_go = [&](double x) { return std::abs(curve_.miss(x)) / depth_of_dip(x); };
        std::ranges::stable_sort(bottoms, {}, depths_to_go);
        const std::size_t likely = std::ranges::count_if(bottoms, [&](double x) { return depths_to_go(x) < 4; });
        bottoms.resize(std::min(bottoms.size(), likely + most_long_shots));
        return bottoms;
    }

    /// A dip may hide two roots, or touch the value. Brent's method resolves only half the digits of its bracket, which
    /// is too few at a kink, so it starts again from the best trial while there is hope.
    void descend(double bottom) {
        for (int round = 0; round < 4 && !out_of_trials(); ++round) {
            const Range bracket = curve_.neighbours(bottom);
            bool changed = false;
            const auto distance = [&](double share) {
                const double x = std::lerp(bracket.low, bracket.high, share);
                changed = changed || !curve_.alike(x, bottom);
                return changed ? 0 : std::abs(curve_.miss(x));
            };
            std::uintmax_t trials = 60;
            boost::math::tools::brent_find_minima(distance, 0.0, 1.0, 20, trials);
            bottom = curve_.best_in(bracket).value_or(bottom);
            if (changed || 100 * depth_of_dip(bottom) < std::abs(curve_.miss(bottom))) return;
        }
    }

    const Search& search_;
    Curve curve_;
};

}  // namespace

std::vector<double> Findings::answers() const {
    std::vector<double> all;
    for (const auto& [stretch, low_is_edge, high_is_edge] : solutions) {
        if (low_is_edge) all.push_back(stretch.low);
        if (high_is_edge && stretch.high > stretch.low) all.push_back(stretch.high);
    }
    return all;
}

Findings find_solutions(const Search& search) { return Searcher(search).run(); }

}  // namespace spinlab::solving
