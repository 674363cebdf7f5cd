#include "engine/numerics/exponentials.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace spinlab {
namespace {

/// ln 2 in two pieces. The first is so short that its product with any power of two's exponent is exact.
constexpr double most_of_ln2 = 0x1.62e42fp-1;
constexpr double rest_of_ln2 = 0x1.df473de6af279p-26;

/// From 1/13! down to 1/2!.
constexpr auto inverse_factorials = [] {
    std::array<double, 12> values{};
    double factorial = 1;
    for (int n = 2; n <= 13; ++n) values[13 - n] = 1 / (factorial *= n);
    return values;
}();

}  // namespace

double exponential(double exponent) {
    // Beyond this it is 0 or infinite.
    if (!(std::abs(exponent) < 800)) return std::exp(exponent);
    const double doublings = std::floor(exponent * std::numbers::log2e + 0.5);
    const double rest = (exponent - doublings * most_of_ln2) - doublings * rest_of_ln2;
    double tail = 0;
    for (const double coefficient : inverse_factorials) tail = coefficient + tail * rest;
    return std::ldexp(1 + (rest + rest * rest * tail), static_cast<int>(doublings));
}

// With f = m − 1 and s = f/(2 + f), ln m = 2 artanh s = f − s f + 2 s³ (1/3 + s²/5 + …). Its first term is exact.
double logarithm(double value) {
    // The standard prescribes these results.
    if (!(value > 0) || std::isinf(value)) return std::log(value);
    int doublings = 0;
    std::frexp(value * (value < 1 ? std::numbers::sqrt2 : std::numbers::sqrt2 / 2), &doublings);
    if (value < 1) --doublings;
    const double f = std::ldexp(value, -doublings) - 1;
    const double s = f / (2 + f);
    double tail = 0;
    for (int n = 23; n > 1; n -= 2) tail = (tail + 2.0 / n) * (s * s);
    return doublings * most_of_ln2 + (f - (s * (f - tail) - doublings * rest_of_ln2));
}

double power_of(double base, double exponent) {
    if (base == 0 || !std::isfinite(base) || !std::isfinite(exponent)) return std::pow(base, exponent);
    const double size = std::abs(exponent);
    if (size > 32 || 2 * size != std::floor(2 * size))
        return std::pow(std::copysign(1.0, base), exponent) * exponential(exponent * logarithm(std::abs(base)));
    double product = size == std::floor(size) ? 1 : std::sqrt(base);
    for (auto bits = static_cast<unsigned>(size); bits > 0; bits /= 2, base *= base) {
        if (bits % 2 == 1) product *= base;
    }
    return exponent < 0 ? 1 / product : product;
}

// The series has only positive terms, so no digits cancel.
double exponential_minus_one(double exponent) {
    double sum = 0;
    double term = exponent;
    for (int n = 2; sum + term > sum; term *= exponent / n++) sum += term;
    return sum;
}

}  // namespace spinlab
