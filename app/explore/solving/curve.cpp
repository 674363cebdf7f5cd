#include "app/explore/solving/curve.hpp"

#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "engine/numerics/parallel.hpp"

namespace spinlab::solving {
namespace {

/// A run's errors add up to less than this share of an outcome.
constexpr double run_rounding = 1e-11;
/// Values that stay below this, and keep going up and down, are the rounding of a zero.
constexpr double largest_noise = 1e-9;

bool are_noise(const std::vector<double>& values) {
    std::size_t turns = 0;
    for (std::size_t i = 2; i < values.size(); ++i) {
        if ((values[i] - values[i - 1]) * (values[i - 1] - values[i - 2]) < 0) ++turns;
    }
    return turns > values.size() / 8 &&
           std::ranges::all_of(values, [](double value) { return std::abs(value) < largest_noise; });
}

/// The largest few values may stand beside a pole, and all but a few may be the rounding of a zero.
double usual_magnitude(std::vector<double> values) {
    for (double& value : values) value = std::abs(value);
    std::ranges::sort(values, std::greater());
    const double rounding = run_rounding * values[values.size() > 1 ? 1 : 0];
    std::erase_if(values, [&](double value) { return value < rounding; });
    return values[values.size() / 8];
}

}  // namespace

Curve::Curve(const Search& search) : search_(search) {
    if (search.kind == ValueKind::number) tolerance_ = run_rounding * std::abs(search.wanted);
}

const Trial& Curve::at(double x) {
    const auto known = trials_.find(x);
    return known != trials_.end() ? known->second : keep(x, search_.function(x, most_effort_));
}

void Curve::try_all(std::vector<double> arguments) {
    std::ranges::sort(arguments);
    arguments.erase(std::unique(arguments.begin(), arguments.end()), arguments.end());
    std::erase_if(arguments, [&](double x) { return trials_.contains(x); });
    work_in_order(
        std::ssize(arguments), 1, {},
        [&](Chunk chunk, const std::stop_token& /*stop*/) {
            return search_.function(arguments[chunk.begin], most_effort_);
        },
        [&](Chunk chunk, const Trial& trial) { keep(arguments[chunk.begin], trial); });
}

const Trial& Curve::keep(double x, const Trial& trial) {
    effort_ += trial.effort;
    return trials_.emplace(x, trial).first->second;
}

std::vector<double> Curve::tried() const {
    std::vector<double> arguments;
    arguments.reserve(trials_.size());
    for (const auto& [x, trial] : trials_) arguments.push_back(x);
    return arguments;
}

Range Curve::neighbours(double x) const {
    const auto own = trials_.find(x);
    return {own == trials_.begin() ? x : std::prev(own)->first,
            std::next(own) == trials_.end() ? x : std::next(own)->first};
}

std::optional<double> Curve::best_in(Range range) const {
    std::vector<double> best;
    double least = std::numeric_limits<double>::infinity();
    for (auto one = trials_.lower_bound(range.low); one != trials_.end() && one->first <= range.high; ++one) {
        const double distance = std::abs(one->second.value - search_.wanted);
        if (one->second.hole || distance > least) continue;
        if (distance < least) best.clear();
        least = distance;
        best.push_back(one->first);
    }
    return best.empty() ? std::nullopt : std::optional(best[best.size() / 2]);
}

Standing Curve::standing(double x) {
    if (at(x).hole) return Standing::hole;
    if (std::abs(miss(x)) <= tolerance_) return Standing::met;
    return miss(x) < 0 ? Standing::below : Standing::above;
}

bool Curve::alike(double x, double y) {
    if (at(x).hole || at(y).hole) return at(x).hole && at(y).hole;
    return search_.kind == ValueKind::word ? at(x).value == at(y).value : standing(x) == standing(y);
}

void Curve::calibrate() {
    // Only a wanted zero has no size of its own, and must borrow that of the other values.
    if (search_.kind != ValueKind::number || tolerance_ > 0) return;
    std::vector<double> values;
    for (const auto& [x, trial] : trials_) {
        if (!trial.hole && trial.value != 0) values.push_back(trial.value);
    }
    if (values.empty()) return;
    is_noise_ = are_noise(values);
    tolerance_ = is_noise_ ? largest_noise : run_rounding * usual_magnitude(std::move(values));
}

double Curve::value_size() const { return tolerance_ / run_rounding; }

double Curve::size_at(double x) const { return std::max(std::abs(x), 1e-3 * search_.usual_size); }

bool Curve::touching(double low, double high) const {
    return high - low <= std::numeric_limits<double>::epsilon() * std::max(size_at(low), size_at(high));
}

std::optional<double> Curve::crossing(Range bracket, double level) {
    bool met_hole = false;
    const auto excess = [&](double x) {
        met_hole = met_hole || at(x).hole;
        return met_hole ? 0 : miss(x) - level;  // A zero ends the root finder.
    };
    const auto close_enough = [this](double low, double high) { return touching(low, high); };
    std::uintmax_t trials = 40;
    const auto [low, high] = boost::math::tools::toms748_solve(excess, bracket.low, bracket.high, close_enough, trials);
    return met_hole ? std::nullopt : std::optional(std::midpoint(low, high));
}

}  // namespace spinlab::solving
