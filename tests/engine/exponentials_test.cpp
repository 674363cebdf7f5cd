#include "engine/numerics/exponentials.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/random.hpp"

namespace spinlab::test {
namespace {

TEST(Exponentials, AgreeWithThoseOfTheLibrary) {
    Random random(1);
    for (int i = 0; i < 20'000; ++i) {
        const double exponent = random.magnitude(1e-9, 700) * (i % 2 == 0 ? 1 : -1);
        ASSERT_DOUBLE_EQ(exponential(exponent), std::exp(exponent)) << exponent;
        const double value = std::exp(exponent);
        ASSERT_DOUBLE_EQ(logarithm(value), std::log(value)) << value;
        const double base = random.magnitude(1e-3, 1e3);
        const double power = i % 2 == 0 ? random.between(-6, 6) : std::round(random.between(-70, 70)) / 2;
        ASSERT_NEAR(power_of(base, power) / std::pow(base, power), 1, 1e-13) << base << "^" << power;
    }
}

TEST(Exponentials, KeepTheExactCases) {
    EXPECT_EQ(exponential(0), 1);
    EXPECT_EQ(exponential(-1000), 0);
    EXPECT_TRUE(std::isinf(exponential(710)));
    EXPECT_EQ(logarithm(1), 0);
    EXPECT_TRUE(std::isnan(logarithm(-1)));
    EXPECT_EQ(power_of(10, -3), 0.001);
    EXPECT_EQ(power_of(-2, 3), -8);
    EXPECT_EQ(power_of(4, 1.5), 8);
    EXPECT_EQ(power_of(-1, 101), -1);
    EXPECT_EQ(power_of(0, 0), 1);
    EXPECT_TRUE(std::isnan(power_of(-2, 0.5)));
    EXPECT_TRUE(std::isnan(power_of(-2, 0.3)));
}

}  // namespace
}  // namespace spinlab::test
