#include "engine/dynamics/slip_balance.hpp"

#include <gtest/gtest.h>

#include <numbers>

#include "engine/numerics/trigonometry.hpp"
#include "tests/support/random.hpp"

namespace spinlab::test {
namespace {

/// Up to a hundred times as mobile in one direction as in the other, and with a load that friction changes.
SlipBalance random_balance(Random& random) {
    const Vector2 axis = direction_at(random.between(0, 7));
    const Eigen::Matrix2d mobility =
        Eigen::Matrix2d::Identity() + random.magnitude(1e-3, 100) * axis * axis.transpose();
    const Vector2 push = mobility * direction_at(random.between(0, 7)) * random.magnitude(0.1, 10);
    const Vector2 coupling = direction_at(random.between(0, 7)) * random.between(0, 0.09);
    return {push, mobility - push * coupling.transpose()};
}

/// Of all directions in which the slip does not turn, by a scan: the fastest rate at which it grows.
double fastest_steady_growth(const SlipBalance& balance) {
    constexpr int samples = 4000;
    double fastest = -HUGE_VAL;
    double last_turning = 0;
    for (int i = 0; i <= samples; ++i) {
        const Vector2 way = direction_at(2 * std::numbers::pi * i / samples);
        const double turning = cross(way, balance.change(way));
        if (turning * last_turning < 0) fastest = std::max(fastest, way.dot(balance.change(way)));
        last_turning = turning;
    }
    return fastest;
}

TEST(SlipBalance, ASlipFromRestGrowsWithoutTurningJustWhenFrictionCannotHold) {
    Random random(1);
    for (int i = 0; i < 60; ++i) {
        const SlipBalance balance = random_balance(random);
        const double size = balance.braking.norm() + balance.push.norm();
        const Vector2 way = balance.steady_direction().value_or(Vector2::Zero());
        EXPECT_NEAR(way.norm(), 1, 1e-14);
        EXPECT_NEAR(cross(way, balance.change(way)), 0, 1e-12 * size) << i;
        EXPECT_NEAR(way.dot(balance.change(way)), fastest_steady_growth(balance), 4e-3 * size) << i;
        EXPECT_EQ(way.dot(balance.change(way)) < 0, balance.holding_share().has_value()) << i;
    }
}

TEST(SlipBalance, TheLastInstantHeadsStraightForRestWithinTheLimitOfFriction) {
    Random random(2);
    int stopped = 0;
    for (int i = 0; i < 300; ++i) {
        const SlipBalance balance = random_balance(random);
        const Vector2 slip = 1e-10 * direction_at(random.between(0, 7));
        const std::optional<Vector2> share = balance.arriving_share(slip);
        if (!share) continue;
        ++stopped;
        EXPECT_LE(share->norm(), 1 + 1e-14);
        EXPECT_LT((balance.change(*share).normalized() + slip.normalized()).norm(), 1e-10);
    }
    EXPECT_GT(stopped, 100);
}

}  // namespace
}  // namespace spinlab::test
