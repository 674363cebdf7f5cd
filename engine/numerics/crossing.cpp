#include "engine/numerics/crossing.hpp"

#include <algorithm>
#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <cstdint>

namespace spinlab {
namespace {

using Function = std::function<double(double)>;

struct Point {
    double offset;
    double value;
};

// The parabola through three neighbouring samples has its lowest point between the outer two, and near enough to zero
// that the function itself may reach it.
bool dips_around(const StepSamples& samples, int middle) {
    const double slope = (samples[middle + 1] - samples[middle - 1]) / 2;
    const double curvature = samples[middle + 1] - 2 * samples[middle] + samples[middle - 1];
    if (curvature <= 0 || std::abs(slope) >= curvature) return false;
    return samples[middle] - slope * slope / (2 * curvature) < 0.25 * curvature;
}

double root_between(const Function& value, Point above, Point below) {
    for (int halvings = 0; above.value <= 0; ++halvings) {
        if (halvings == 100) return above.offset;
        const double offset = (above.offset + below.offset) / 2;
        const Point middle{offset, value(offset)};
        if (middle.value > 0)
            above = middle;
        else if (middle.value < 0)
            below = middle;
        else
            return offset;
    }
    std::uintmax_t iterations = 300;
    using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    return boost::math::tools::toms748_solve(std::cref(value), above.offset, below.offset, above.value, below.value,
                                             boost::math::tools::eps_tolerance<double>(), iterations, InDoubles{})
        .second;
}

}  // namespace

double root_between(const Function& value, double above, double below) {
    return root_between(value, Point{above, value(above)}, Point{below, value(below)});
}

// Neville's scheme.
double interpolate(const StepSamples& samples, double fraction) {
    StepSamples values = samples;
    for (int width = 1; width <= last_sample; ++width) {
        for (int i = 0; i + width <= last_sample; ++i) {
            values[i] += (fraction * last_sample - i) / width * (values[i + 1] - values[i]);
        }
    }
    return values[0];
}

bool foretell(const StepSamples& samples, double probed, double noise) {
    const auto [least, most] = std::ranges::minmax(samples);
    const double allowed = std::max({least, -most, most - least}) / 100 + noise;
    return !(std::abs(probed - interpolate(samples, probe_share)) > allowed);
}

bool may_cross(const StepSamples& samples) {
    for (int i = 1; i <= last_sample; ++i) {
        if (samples[i] < 0 || (i < last_sample && dips_around(samples, i))) return true;
    }
    return false;
}

std::optional<double> first_crossing(const Function& value, const StepSamples& samples, double length) {
    const auto sample = [&](int i) { return Point{sample_offset(i, length), samples[i]}; };
    for (int i = 1; i <= last_sample; ++i) {
        if (samples[i] < 0) return root_between(value, sample(i - 1), sample(i));
        if (i == last_sample || !dips_around(samples, i)) continue;
        // Brent's tolerance is absolute near zero, so search in fractions of the step.
        const auto [fraction, lowest] = boost::math::tools::brent_find_minima(
            [&](double part) { return value(part * length); }, (i - 1.0) / last_sample, (i + 1.0) / last_sample, 26);
        const Point bottom{fraction * length, lowest};
        if (lowest < 0) return root_between(value, sample(bottom.offset > sample(i).offset ? i : i - 1), bottom);
    }
    return std::nullopt;
}

}  // namespace spinlab
