#include "app/lab/analysis/course.hpp"

#include <algorithm>
#include <boost/math/tools/minima.hpp>

#include "app/lab/analysis/pattern.hpp"
#include "app/lessons/recording/readings.hpp"
#include "engine/numerics/least_squares.hpp"

namespace spinlab {
namespace {

double range_of(std::span<const double> values) {
    return values.empty() ? 0 : std::ranges::max(values) - std::ranges::min(values);
}

/// Between its bounces a ball's curve always bends the same way, while a swing's bends each way for half of the time.
bool bends_one_way(const Signal& signal, std::span<const double> turns) {
    // A wait before them, or a rest after them, tells nothing.
    const auto index_of = [&](double time) {
        return std::ranges::lower_bound(signal.times, time) - signal.times.begin();
    };
    const std::size_t count = index_of(turns.back()) - index_of(turns.front());
    const std::size_t between = count / (turns.size() - 1);
    const std::size_t first = index_of(turns.front()) - std::min<std::size_t>(index_of(turns.front()), between / 2);
    const std::span values = signal.values.subspan(first, std::min(count + between, signal.values.size() - first));
    const std::size_t step = std::max<std::size_t>(between / 8, 1);
    double up = 0;
    double down = 0;
    const double least = 3 * scatter_of(signal.times, signal.values);
    for (std::size_t i = step; i + step < values.size(); ++i) {
        const double bend = values[i - step] - 2 * values[i] + values[i + step];
        if (std::abs(bend) > least) ++(bend > 0 ? up : down);
    }
    return std::max(up, down) > 3 * std::min(up, down);
}

/// The values against a time that goes from 0 to 1.
struct ScaledSignal {
    Eigen::VectorXd times;
    Eigen::VectorXd values;
    bool is_position;

    /// A constant, and what a steady acceleration adds to it from the release on.
    [[nodiscard]] Eigen::MatrixXd after_rest(double release) const {
        Eigen::MatrixXd columns = powers_of((times.array() - release).max(0), is_position ? 3 : 2);
        if (is_position) columns.col(1).swap(columns.col(2));
        return columns;
    }
    [[nodiscard]] double misfit(double release) const {
        Eigen::ArrayXd gone = (times.array() - release).max(0);
        if (is_position) gone *= gone;
        gone -= gone.mean();
        const double length = gone.matrix().norm();
        return length > 0 ? -std::abs(gone.matrix().dot(values)) / length : 0;
    }
    [[nodiscard]] double likeliest_release() const {
        constexpr int steps = 40;
        double best = 0;
        double least = 0;
        for (int i = 0; i < steps; ++i) {
            const double cost = misfit(1.0 * i / steps);
            if (cost < least) std::tie(best, least) = std::pair(1.0 * i / steps, cost);
        }
        const auto cost = [this](double release) { return misfit(release); };
        return boost::math::tools::brent_find_minima(cost, std::max(best - 1.0 / steps, 0.0), best + 1.0 / steps, 26)
            .first;
    }
};

}  // namespace

std::vector<double> turning_times(const Signal& signal) {
    const std::span values = signal.values;
    const double least = std::max(range_of(values) / 4, 8 * scatter_of(signal.times, values));
    std::vector<double> turns;
    std::size_t lowest = 0;
    std::size_t highest = 0;
    int heading = 0;
    for (std::size_t i = 1; i < values.size(); ++i) {
        if (values[i] < values[lowest]) lowest = i;
        if (values[i] > values[highest]) highest = i;
        const bool rises = heading <= 0 && values[i] - values[lowest] > least;
        if (!rises && !(heading >= 0 && values[highest] - values[i] > least)) continue;
        if (heading != 0) turns.push_back(signal.times[rises ? lowest : highest]);
        heading = rises ? 1 : -1;
        lowest = highest = i;
    }
    return turns;
}

std::optional<double> time_between_turns(const Signal& signal) {
    const std::vector<double> turns = turning_times(signal);
    if (turns.size() < 2) return std::nullopt;
    return (turns.back() - turns.front()) / static_cast<double>(turns.size() - 1);
}

Course course_of(const Signal& signal) {
    const std::vector<double> turns = turning_times(signal);
    if (turns.size() >= 2) return signal.is_position && bends_one_way(signal, turns) ? Course::bounces : Course::swings;
    const std::span values = signal.values;
    if (values.size() < 3) return Course::speeds_up;
    // It has slowed down if it took longer from the middle of its way to near the end than from near the start.
    const auto reaches = [&](double share) {
        const double way = share * std::abs(values.back() - values.front());
        const auto first =
            std::ranges::find_if(values, [&](double value) { return std::abs(value - values.front()) >= way; });
        return signal.times[first - values.begin()];
    };
    const bool slows = signal.is_position ? reaches(0.95) - reaches(0.5) > reaches(0.5) - reaches(0.05)
                                          : std::abs(values.back()) < std::abs(values.front()) - range_of(values) / 4 ||
                                                std::abs(values.back()) < range_of(values) / 2;
    return slows ? Course::slows_down : Course::speeds_up;
}

// A recording may begin before the release or after it. The better of the two curves is taken.
std::optional<SteadyAcceleration> steady_acceleration(const Signal& signal) {
    const Eigen::Index terms = signal.is_position ? 3 : 2;
    if (std::ssize(signal.times) < terms + 2 || !(signal.times.back() > signal.times.front())) return std::nullopt;
    const double span = signal.times.back() - signal.times.front();
    const ScaledSignal scaled{(vector_of(signal.times).array() - signal.times.front()) / span, vector_of(signal.values),
                              signal.is_position};
    LinearFit fit = linear_fit(powers_of(scaled.times, terms), scaled.values);
    if (!fit.is_determined()) return std::nullopt;
    Eigen::Index term = terms - 1;
    double release = -fit.coefficients[term - 1] / fit.coefficients[term] / static_cast<double>(term);

    const double waited = scaled.likeliest_release();
    Eigen::MatrixXd columns = scaled.after_rest(waited);
    // The last column is what a change in the time of release would add, so that the error allows for that.
    columns.conservativeResize(Eigen::NoChange, 3);
    if (!signal.is_position) columns.col(2) = (scaled.times.array() > waited).cast<double>();
    const bool has_waited = waited > scaled.times[1];
    if (LinearFit late = linear_fit(columns, scaled.values);
        has_waited && late.is_determined() && late.scatter < fit.scatter)
        std::tie(fit, term, release) = std::tuple(std::move(late), 1, waited);

    const double factor = signal.is_position ? 2 / span / span : 1 / span;
    const SteadyAcceleration found{factor * fit.coefficients[term], factor * fit.standard_error(term),
                                   signal.times.front() + span * release,
                                   !has_pattern(signal.times, scaled.values, fit.residuals)};
    return std::isfinite(found.value + found.standard_error) ? std::optional(found) : std::nullopt;
}

// The times are what scatters, so the line is t = k √x, and a = 2 / k².
std::optional<SteadyAcceleration> acceleration_from_rest(const Signal& signal) {
    const Eigen::VectorXd times = vector_of(signal.times);
    const Eigen::VectorXd roots = vector_of(signal.values).cwiseAbs().cwiseSqrt();
    const double slope = roots.dot(times) / roots.squaredNorm();
    if (!(slope > 0)) return std::nullopt;
    const auto freedom = static_cast<double>(std::max<Eigen::Index>((roots.array() > 0).count() - 1, 1));
    const double slope_error = (times - slope * roots).norm() / std::sqrt(freedom) / roots.norm();
    const double size = 2 / (slope * slope);
    return SteadyAcceleration{std::copysign(size, signal.values.back()), 2 * size * slope_error / slope};
}

// A push leaves a kink: the place stays, and then follows v t + a t² / 2.
std::optional<double> push_time(const Signal& signal) {
    constexpr Eigen::Index fewest = 4;
    const Eigen::VectorXd times = vector_of(signal.times);
    const Eigen::VectorXd values = vector_of(signal.values);
    if (!signal.is_position || times.size() < 3 * fewest || turning_times(signal).size() > 1) return std::nullopt;
    const auto scatter_after = [&](double push) {
        return linear_fit(powers_of((times.array() - push).max(0), 3), values).scatter;
    };
    const Eigen::VectorXd tries = Eigen::VectorXd::LinSpaced(24, times[0], times[times.size() - fewest]);
    const double best = std::ranges::min(tries, {}, scatter_after);
    const double gap = tries[1] - tries[0];
    const auto [push, scatter] = boost::math::tools::brent_find_minima(scatter_after, best - gap, best + gap, 26);
    return push > times[fewest - 2] && scatter < scatter_after(times[0]) / 1.5 ? std::optional(push) : std::nullopt;
}

std::optional<double> release_time(const Signal& signal) {
    constexpr std::size_t fewest = 6;
    const std::span values = signal.values;
    if (values.size() < fewest) return std::nullopt;
    const double far = range_of(values) / 3;
    // Two in a row, since one alone may be an outlier.
    const auto moved = std::ranges::adjacent_find(values, [&](double one, double next) {
        return std::min(std::abs(one - values.front()), std::abs(next - values.front())) > far;
    });
    const std::size_t count = std::max<std::size_t>(moved - values.begin(), fewest);
    const auto first = steady_acceleration({signal.times.first(count), values.first(count), signal.is_position});
    if (!first) return std::nullopt;
    const double span = signal.times[count - 1] - signal.times.front();
    const bool is_plausible =
        first->release > signal.times.front() - 3 * span && first->release < signal.times[count - 1];
    return is_plausible ? std::optional(first->release) : std::nullopt;
}

}  // namespace spinlab
