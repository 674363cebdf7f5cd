#include "scenes/mechanisms/motion/metering.hpp"

#include "engine/model/tolerances.hpp"
#include "engine/numerics/crossing.hpp"
#include "scenes/mechanisms/motion/history.hpp"

namespace spinlab::mechanism {
namespace {

struct Halving {
    /// With `climbs`, it goes on toward the largest sample even where all are too small to matter. They may be the foot
    /// of a narrow peak.
    void follow(double from, double to, double last, bool climbs) {
        const double half = (to - from) / 2;
        SmoothPiece piece{from, to};
        std::ranges::transform(Chebyshev::nodes(), piece.samples.begin(),
                               [&](double x) { return value(std::min(from + half * (1 + x), last)); });
        if (std::ranges::all_of(piece.samples, [](double sample) { return std::isnan(sample); })) return;
        piece.sum = Chebyshev::through(piece.samples);
        piece.is_smooth = piece.sum.error() <= tolerance::drift * std::max(size, piece.sum.size());
        const auto top = std::ranges::max_element(piece.samples, {}, [](double sample) { return std::abs(sample); });
        const bool may_hide_peak =
            climbs && std::abs(*top) > 0 && std::ranges::count_if(piece.samples, [&](double sample) {
                                                return std::abs(sample) > tolerance::well_conditioned * std::abs(*top);
                                            }) < 3;
        if ((piece.is_smooth && !may_hide_peak) || half <= blink * std::max(to, 1.0) || halvings_left-- <= 0)
            return visit(piece);
        const auto past_middle = top - piece.samples.begin() - Chebyshev::degree / 2;
        follow(from, from + half, from + half, climbs && (!piece.is_smooth || past_middle <= 0));
        follow(from + half, to, last, climbs && (!piece.is_smooth || past_middle >= 0));
    }

    const ValueOfTime& value;
    const std::function<void(const SmoothPiece&)>& visit;
    double size;
    int halvings_left = 20'000;
};

}  // namespace

void for_smooth_pieces(const ValueOfTime& value, double from, double to, double size,
                       const std::function<void(const SmoothPiece&)>& visit) {
    Halving{value, visit, size}.follow(from, to, std::nextafter(to, from), true);
}

Metering::Metering(Meter::Reading reads, const ValueOfTime& value)
    : reads_(reads),
      sign_(reads == Meter::Reading::min ? -1 : 1),
      value_([value, sign = sign_](double t) { return sign * value(t); }) {}

// A swing that has all but died away no longer tells its time to nine digits.
double Metering::noise() const {
    return (reads_ == Meter::Reading::period ? tolerance::compliance : tolerance::accuracy) * size_;
}

void Metering::follow(double from, double to) {
    for_smooth_pieces(value_, from, to, size_, [this](const SmoothPiece& piece) { add(piece); });
}

MeterReading Metering::finish(double end) {
    add_point(end, value_(end), false);
    peaks_.close(noise());
    if (reads_ == Meter::Reading::period) return {peaks_.period(), peaks_.first_time()};
    if (reads_ == Meter::Reading::jumps) return {static_cast<double>(jumps_)};
    const std::optional<Peaks::Peak>& highest = peaks_.highest();
    if (!highest) return {};
    if (reads_ == Meter::Reading::integral) return {integral_};
    if (reads_ == Meter::Reading::mean) return {duration_ > 0 ? integral_ / duration_ : highest->value};
    return {sign_ * highest->value, highest->time};
}

void Metering::add_point(double t, double value, bool is_summit) {
    if (std::isnan(value)) return;
    expect_size(std::abs(value));
    peaks_.add(t, value, noise(), is_summit);
}

void Metering::add(const SmoothPiece& piece) {
    const double first = piece.samples.front();
    const double last = piece.samples.back();
    if (std::abs(first - last_value_) > tolerance::felt * size_ ||
        (!piece.is_smooth && std::abs(last - first) > tolerance::minor * size_))
        ++jumps_;
    last_value_ = last;
    add_point(piece.from, first, false);
    if (piece.is_smooth && piece.sum.swing() > tolerance::accuracy * size_) add_turns(piece);
    add_point(piece.to, last, false);
    if (!std::isfinite(piece.sum.size())) return;
    integral_ += (piece.to - piece.from) / 2 * piece.sum.integral()(1);
    duration_ += piece.to - piece.from;
}

void Metering::add_turns(const SmoothPiece& piece) {
    const Chebyshev slope = piece.sum.slope();
    // A slope that swings by less than its mean has no root.
    if (slope.size() > 2 * slope.swing()) return;
    const auto& nodes = Chebyshev::nodes();
    for (std::size_t i = 1; i < nodes.size(); ++i) {
        const bool rose = slope(nodes[i - 1]) > 0;
        if (rose == (slope(nodes[i]) > 0)) continue;
        const double x = root_between([&](double at) { return rose ? slope(at) : -slope(at); }, nodes[i - 1], nodes[i]);
        add_point(piece.from + (piece.to - piece.from) / 2 * (1 + x), piece.sum(x), rose);
    }
}

}  // namespace spinlab::mechanism
