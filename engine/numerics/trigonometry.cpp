#include "engine/numerics/trigonometry.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace spinlab {
namespace {

/// π/2 in four pieces. The first three are so short that their product with a count of quarter turns is exact.
constexpr std::array<double, 4> right_angle_pieces{0x1.921fb5p+0, 0x1.110b46p-26, 0x1.1a6263p-54,
                                                   0x1.8a2e03707344ap-81};
/// What π loses when it is rounded to a double.
constexpr double rest_of_pi = 2 * (right_angle_pieces[2] + right_angle_pieces[3]);

/// 1/first! − z/(first + 2)! + z²/(first + 4)! − …, with all terms that count for z up to (π/4)².
template <int first>
double taylor_tail(double z) {
    constexpr auto coefficients = [] {
        std::array<double, 8> values{};
        double factorial = 1;
        for (int n = 2; n < first + 16; ++n) {
            factorial *= n;
            if (n >= first && (n - first) % 2 == 0) values[(n - first) / 2] = 1 / factorial;
        }
        return values;
    }();
    const auto pair = [&](std::size_t i) { return coefficients[i] - z * coefficients[i + 1]; };
    const double z2 = z * z;
    return pair(0) + (z2 * pair(2) + z2 * z2 * (pair(4) + z2 * pair(6)));
}

/// For a ratio t from 0 to 1. With c the nearest eighth, atan t = atan c + atan d, where d = (t − c)/(1 + t c) is so
/// small that its series is short.
double arctangent_up_to_one(double ratio) {
    static constexpr std::array<double, 9> of_eighths{0,
                                                      0.12435499454676144,
                                                      0.24497866312686414,
                                                      0.35877067027057225,
                                                      0.4636476090008061,
                                                      0.5585993153435624,
                                                      0.6435011087932844,
                                                      0.7188299996216245,
                                                      0.7853981633974483};
    const int eighths = (static_cast<int>(16 * ratio) + 1) / 2;
    const double nearest = eighths / 8.0;
    const double d = (ratio - nearest) / (1 + ratio * nearest);
    const double z = d * d;
    const double tail = 1.0 / 3 - z * (1.0 / 5 - z * (1.0 / 7 - z * (1.0 / 9 - z * (1.0 / 11 - z * (1.0 / 13)))));
    return of_eighths[eighths] + (d - d * z * tail);
}

}  // namespace

Vector2 direction_at(double angle) {
    if (!(std::abs(angle) < 1e8)) {
        if (!std::isfinite(angle)) return Vector2::Constant(std::nan(""));
        // The rounding of 2π shifts such an angle by less than its own last bit.
        angle = std::remainder(angle, 2 * std::numbers::pi);
    }
    // A number of this size has no fraction, so adding it rounds. That is quicker than the way through an integer.
    constexpr double without_fraction = 0x1.8p52;
    const double quarters = (angle * (2 / std::numbers::pi) + without_fraction) - without_fraction;
    const double exact = angle - quarters * right_angle_pieces[0] - quarters * right_angle_pieces[1];
    const double third_piece = quarters * right_angle_pieces[2];
    // The angle beyond the quarter turns is r + lost. The large terms are added last, so that only they are rounded.
    const double r = exact - third_piece;
    const double lost = ((exact - r) - third_piece) - quarters * right_angle_pieces[3];
    const double z = r * r;
    const double parabola = 1 - z / 2;
    const double sine = r + (lost * parabola - r * z * taylor_tail<3>(z));
    const double cosine = parabola + ((1 - parabola - z / 2) + (z * z * taylor_tail<4>(z) - r * lost));
    const auto quadrant = static_cast<int>(quarters);
    const Vector2 direction = quadrant & 1 ? Vector2(-sine, cosine) : Vector2(cosine, sine);
    return quadrant & 2 ? Vector2(-direction) : direction;
}

double arctangent(double y, double x) {
    // The standard prescribes these results.
    if (y == 0 || !std::isfinite(x) || !std::isfinite(y)) return std::atan2(y, x);
    constexpr double pi = std::numbers::pi;
    if (std::abs(y) > std::abs(x))
        return std::copysign(pi / 2 - (std::copysign(arctangent_up_to_one(std::abs(x / y)), x) - rest_of_pi / 2), y);
    const double acute = arctangent_up_to_one(std::abs(y / x));
    return std::copysign(x > 0 ? acute : pi - (acute - rest_of_pi), y);
}

double arcsine(double sine) { return arctangent(sine, std::sqrt((1 - sine) * (1 + sine))); }

double arccosine(double cosine) { return arctangent(std::sqrt((1 - cosine) * (1 + cosine)), cosine); }

}  // namespace spinlab
