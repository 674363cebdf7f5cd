#include "engine/numerics/sparse_lu.hpp"

#include <gmock/gmock.h>

namespace spinlab::test {
namespace {

/// Two masses on a line, with one row that keeps their distance: the unknowns are both accelerations and the tension.
class TiedMasses : public testing::Test {
protected:
    static constexpr auto entries = std::to_array<SparseLu::Entry>({{0, 0, 0}, {1, 1, 1}, {2, 0, 2}, {2, 1, 3}});
    const Eigen::VectorXd ones = Eigen::VectorXd::Ones(3);
    SparseLu factors;

    [[nodiscard]] std::array<double, 3> pulled_with(double force) const {
        std::array<double, 3> known{force, 0, 0};
        std::array<double, 3> unknown{};
        factors.solve<double>(known, unknown);
        return unknown;
    }
};

TEST_F(TiedMasses, OnePlanServesForOtherValues) {
    factors.plan(entries, std::array{2.0, 3.0, 1.0, -1.0}, {ones, ones, 1e-12});
    ASSERT_TRUE(factors.unpivoted().empty());
    for (const double behind : {3.0, 0.7}) {
        ASSERT_TRUE(factors.factor(std::array{2.0, behind, 1.0, -1.0}));
        const double acceleration = 7 / (2 + behind);
        EXPECT_THAT(pulled_with(7), testing::Pointwise(testing::DoubleNear(1e-14),
                                                       std::array{acceleration, acceleration, behind * acceleration}));
    }
}

TEST_F(TiedMasses, TheDeterminantIsTheWholeMass) {
    factors.plan(entries, std::array{2.0, 3.0, 1.0, -1.0}, {ones, ones, 1e-12});
    ASSERT_TRUE(factors.factor(std::array{2.0, 3.0, 1.0, -1.0}));
    EXPECT_NEAR(factors.determinant().over({}), 5, 1e-14);
}

TEST_F(TiedMasses, AMassThatVanishesAsksForANewPlan) {
    factors.plan(entries, std::array{2.0, 3.0, 1.0, -1.0}, {ones, ones, 1e-12});
    const std::array massless{0.0, 3.0, 1.0, -1.0};
    EXPECT_FALSE(factors.factor(massless));
    factors.plan(entries, massless, {ones, ones, 1e-12});
    ASSERT_TRUE(factors.factor(massless));
    EXPECT_NEAR(pulled_with(7)[0], 7.0 / 3, 1e-14);
}

TEST(SparseLu, FindsThatOneOfThreeColumnsIsTheSumOfTheOthers) {
    const auto entries = std::to_array<SparseLu::Entry>({{0, 0, 0}, {1, 1, 1}, {0, 2, 0}, {1, 2, 1}, {2, 2, 2}});
    const Eigen::VectorXd ones = Eigen::VectorXd::Ones(3);
    SparseLu factors;
    factors.find_rank(entries, std::array{0.6, 1.3, 0.0}, {ones, ones, 1e-12});
    EXPECT_EQ(factors.unpivoted().size(), 1);
    factors.find_rank(entries, std::array{0.6, 1.3, 0.4}, {ones, ones, 1e-12});
    EXPECT_TRUE(factors.unpivoted().empty());
}

}  // namespace
}  // namespace spinlab::test
