#include "engine/numerics/nearest_point.hpp"

#include <gtest/gtest.h>

namespace spinlab::test {
namespace {

/// Of the nearest point from the expected one, or infinite if there is none.
double miss_of(const std::vector<HalfSpace>& half_spaces, const Eigen::Vector2d& expected) {
    const auto found = nearest_point(half_spaces, 2);
    return found ? (*found - expected).norm() : std::numeric_limits<double>::infinity();
}

TEST(NearestPoint, IsTheOriginIfThatLiesInside) { EXPECT_EQ(miss_of({{Eigen::Vector2d(0.6, 0.8), -2}}, {0, 0}), 0); }

TEST(NearestPoint, IsTheFootOfThePerpendicularOnTheOneSideThatMatters) {
    EXPECT_LT(miss_of({{Eigen::Vector2d(1, 0), 0.5}, {Eigen::Vector2d(0.6, 0.8), 2.5}}, {1.5, 2}), 1e-14);
}

TEST(NearestPoint, IsTheCornerOfAWedgeEvenIfASideIsGivenTwice) {
    const HalfSpace left{Eigen::Vector2d(0.8, 0.6), 2.6};
    EXPECT_LT(miss_of({left, left, {Eigen::Vector2d(-0.8, 0.6), 1}}, {1, 3}), 1e-14);
}

TEST(NearestPoint, IsMissingBetweenSidesThatFaceApartByMoreThanTheirSlack) {
    const auto facing = [](double slack) {
        return std::vector<HalfSpace>{{Eigen::Vector2d(1, 0), 2, slack}, {Eigen::Vector2d(-1, 0), -1.999, slack}};
    };
    EXPECT_FALSE(nearest_point(facing(1e-4), 2));
    EXPECT_LT(miss_of(facing(1e-2), {2, 0}), 1e-14);
}

}  // namespace
}  // namespace spinlab::test
