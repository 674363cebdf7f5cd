#include "scenes/mechanisms/motion/meters.hpp"

#include "engine/numerics/chebyshev.hpp"
#include "engine/numerics/crossing.hpp"
#include "scenes/mechanisms/motion/readings.hpp"

namespace spinlab::mechanism {
namespace {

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

class MeterRun {
public:
    MeterRun(const Assembly& assembly, const Motion& motion, const Meter& meter)
        : assembly_(assembly),
          motion_(motion),
          meter_(meter),
          bodies_(bodies_of_column(assembly, meter.column)),
          with_forces_(needs_forces(assembly, meter.column)),
          sign_(meter.reads == Meter::Reading::min ? -1 : 1),
          blank_(empty_row(assembly)) {}

    /// From `t` to where the first of the present steps ends, which it gives.
    double follow_step(double t, double until) {
        take_legs(t);
        for (const auto& leg : legs_) {
            const LegTrajectory& path = leg->path();
            const std::size_t next = path.steps.index_at(t) + 1;
            const double end = next < path.steps.size() ? path.steps[next].start : path.end;
            if (end > t) until = std::min(until, end);
        }
        // A phase that is over at once belongs to the change of mode, and its forces mean nothing.
        if (with_forces_ && until - t < blink) return until;
        halvings_left_ = most_halvings;
        follow(t, until, std::nextafter(until, t));
        return until;
    }

    void finish(double end) {
        take_legs(end);
        add_point(end, value_at(end), false);
        peaks_.close(noise());
    }

    [[nodiscard]] MeterReading reading() const {
        if (meter_.reads == Meter::Reading::period) return {peaks_.period()};
        if (meter_.reads == Meter::Reading::jumps) return {static_cast<double>(jumps_)};
        if (!peaks_.highest()) return {};
        if (meter_.reads == Meter::Reading::integral) return {integral_};
        if (meter_.reads == Meter::Reading::mean)
            return {duration_ > 0 ? integral_ / duration_ : peaks_.highest()->value};
        return {sign_ * peaks_.highest()->value, peaks_.highest()->time};
    }

private:
    /// In one step. A measure may swing many times in it, or have kinks.
    static constexpr int most_halvings = 20'000;

    [[nodiscard]] double noise() const { return tolerance::accuracy * size_; }

    void take_legs(double t) {
        legs_ = motion_.legs_at(t);
        std::erase_if(legs_, [&](const auto& leg) {
            return std::ranges::find_first_of(bodies_, leg->model().situation().bodies) == bodies_.end();
        });
        if (size_ > 0) return;
        for (const auto& leg : legs_) size_ = std::max(size_, typical_size(leg->model(), meter_.column) / 10);
    }

    double value_at(double t) {
        row_ = blank_;
        row_[0] = t;
        for (const auto& leg : legs_)
            read_island(leg->model(), with_forces_ ? leg->at(t) : leg->without_forces(t), row_);
        return sign_ * number_in(assembly_, row_, meter_.column);
    }

    void add_point(double t, double value, bool is_summit) {
        if (std::isnan(value)) return;
        size_ = std::max(size_, std::abs(value));
        peaks_.add(t, value, noise(), is_summit);
    }

    /// What happens at `to` is the next step's, so the column is read up to `last`.
    void follow(double from, double to, double last) {
        const double half = (to - from) / 2;
        std::array<double, Chebyshev::degree + 1> samples{};
        std::ranges::transform(Chebyshev::nodes(), samples.begin(),
                               [&](double x) { return value_at(std::min(from + half * (1 + x), last)); });
        if (std::ranges::all_of(samples, [](double sample) { return std::isnan(sample); })) return;
        const Chebyshev sum = Chebyshev::through(samples);
        const bool is_smooth = sum.error() <= tolerance::drift * std::max(size_, sum.size());
        if (!is_smooth && half > blink * std::max(to, 1.0) && halvings_left_-- > 0) {
            follow(from, from + half, from + half);
            return follow(from + half, to, last);
        }

        if (std::abs(samples.front() - last_value_) > tolerance::felt * size_) ++jumps_;
        last_value_ = samples.back();
        add_point(from, samples.front(), false);
        if (is_smooth && sum.swing() > noise()) add_turns(sum, from, half);
        add_point(to, samples.back(), false);
        if (!std::isfinite(sum.size())) return;
        integral_ += half * sum.integral()(1);
        duration_ += 2 * half;
    }

    void add_turns(const Chebyshev& sum, double from, double half) {
        const Chebyshev slope = sum.slope();
        const auto& nodes = Chebyshev::nodes();
        for (std::size_t i = 1; i < nodes.size(); ++i) {
            const bool rose = slope(nodes[i - 1]) > 0;
            if (rose == (slope(nodes[i]) > 0)) continue;
            const double x =
                root_between([&](double at) { return rose ? slope(at) : -slope(at); }, nodes[i - 1], nodes[i]);
            add_point(from + half * (1 + x), sum(x), rose);
        }
    }

    const Assembly& assembly_;
    const Motion& motion_;
    const Meter& meter_;
    std::vector<int> bodies_;
    bool with_forces_;
    double sign_;
    std::vector<Cell> blank_;
    std::vector<Cell> row_;
    std::vector<std::shared_ptr<const LegRecord>> legs_;
    double size_ = 0;
    int halvings_left_ = 0;
    Peaks peaks_;
    double last_value_ = std::nan("");
    int jumps_ = 0;
    /// Over the times at which the column has a value.
    double integral_ = 0;
    double duration_ = 0;
};

}  // namespace

MeterReading read_meter(const Assembly& assembly, const Motion& motion, const Meter& meter, double end) {
    const double until = std::min(meter.until, end);
    if (meter.start > until) return {};
    MeterRun run(assembly, motion, meter);
    for (double t = meter.start; t < until;) t = run.follow_step(t, until);
    run.finish(until);
    return run.reading();
}

}  // namespace spinlab::mechanism
