#include "scenes/mechanisms/assembly/live_travel.hpp"

#include <algorithm>
#include <cmath>
#include "engine/model/tolerances.hpp"
#include "scenes/mechanisms/assembly/smooth_formula.hpp"

namespace spinlab::mechanism {

Travel LiveTravel::Piece::at(double t) const {
    const double x = (t - start) / half - 1;
    return {first.value + first.rate * (t - start) + half * half * value(x), first.rate + half * rate(x),
            acceleration(x)};
}

const LiveTravel::Piece& LiveTravel::piece_at(double t) const {
    const std::scoped_lock lock(mutex_);
    while (pieces_.empty() || pieces_.back().end <= t) pieces_.push_back(next_piece());
    return *std::ranges::upper_bound(pieces_, t, {}, &Piece::end);
}

LiveTravel::Piece LiveTravel::next_piece() const {
    Piece piece;
    if (!pieces_.empty()) {
        const Piece& last = pieces_.back();
        piece = {.start = last.end, .half = 2 * last.half, .first = last.at(last.end)};
    }
    const double blur = tolerance::rounding * (piece.start + tolerance::visible);
    SmoothFormula smooth(*acceleration_);
    smooth.begin(std::array{piece.start}, std::array{blur});
    const auto path = [&](double offset, std::span<double> inputs) { inputs[0] = piece.start + offset; };
    if (!std::isfinite(smooth.value([&](std::size_t) { return piece.start; }))) return piece;

    // It may be less exact by as much as it is brief, which gets it past the start of a root.
    for (; piece.half > 10 * blur; piece.half /= 2) {
        std::array<double, Chebyshev::degree + 1> samples{};
        std::ranges::transform(Chebyshev::nodes(), samples.begin(), [&](double x) {
            return smooth.value([&](std::size_t) { return piece.start + piece.half * (1 + x); });
        });
        const Chebyshev sum = Chebyshev::through(samples);
        const double noise = tolerance::rounding * sum.size() + smooth.error();
        if (!(sum.error() <= noise + tolerance::rounding * tolerance::well_conditioned / piece.half) ||
            !std::isfinite(noise) || (piece.half > tolerance::felt && smooth.hides_something(path, 2 * piece.half)))
            continue;
        piece.acceleration = sum.trimmed(noise / 10);
        piece.rate = piece.acceleration.integral();
        piece.value = piece.rate.integral();
        piece.end = piece.start + std::max(smooth.first_kink(path, 2 * piece.half).value_or(2 * piece.half), blur);
        break;
    }
    return piece;
}

}  // namespace spinlab::mechanism
