#include "engine/numerics/trigonometry.hpp"

#include <gtest/gtest.h>

#include <boost/multiprecision/cpp_bin_float.hpp>
#include <numbers>

#include "engine/numerics/exponentials.hpp"
#include "tests/support/random.hpp"

namespace spinlab::test {
namespace {

using Precise = boost::multiprecision::cpp_bin_float_50;

double units_in_last_place(double value, const Precise& exact) {
    const double size = std::abs(exact.convert_to<double>());
    return abs(value - exact).convert_to<double>() / (std::nextafter(size, 2 * size) - size);
}

TEST(Trigonometry, SineAndCosineAreRightToTheLastPlace) {
    Random random(1);
    for (int i = 0; i < 1500; ++i) {
        // Near a multiple of π/2, nearly all digits of the angle cancel.
        const double angle = i < 200 ? (i + 1) * (std::numbers::pi / 2) : random.magnitude(1e-3, i % 2 ? 10 : 1e7);
        EXPECT_LT(units_in_last_place(sine_of(angle), sin(Precise(angle))), 1) << angle;
        EXPECT_LT(units_in_last_place(cosine_of(angle), cos(Precise(angle))), 1) << angle;
        EXPECT_EQ(direction_at(-angle), Vector2(cosine_of(angle), -sine_of(angle)));
    }
    EXPECT_EQ(direction_at(0), Vector2(1, 0));
    EXPECT_NEAR(sine_of(1e9), sin(Precise(1e9)).convert_to<double>(), 1e-7);
    EXPECT_TRUE(std::isnan(sine_of(HUGE_VAL)));
}

TEST(Trigonometry, ArctangentIsRightInEveryQuadrant) {
    Random random(2);
    for (int i = 0; i < 600; ++i) {
        const double x = random.between(-1, 1);
        const double y = random.between(-1, 1) * (i % 3 ? 1 : random.magnitude(1e-9, 1e9));
        EXPECT_LT(units_in_last_place(arctangent(y, x), atan2(Precise(y), Precise(x))), 2) << y << ' ' << x;
    }
    EXPECT_EQ(arctangent(0, -1), std::numbers::pi);
    EXPECT_EQ(arctangent(-1, 0), -std::numbers::pi / 2);
    EXPECT_EQ(arcsine(1), std::numbers::pi / 2);
    EXPECT_DOUBLE_EQ(arccosine(0.5), std::numbers::pi / 3);
}

TEST(Trigonometry, TheExponentialKeepsItsDigitsNearZero) {
    for (const double exponent : {1e-12, 0.01, 0.9, 3.0, 31.4})
        EXPECT_NEAR(exponential_minus_one(exponent) / (exp(Precise(exponent)) - 1).convert_to<double>(), 1, 1e-14);
    EXPECT_EQ(exponential_minus_one(0), 0);
}

}  // namespace
}  // namespace spinlab::test
