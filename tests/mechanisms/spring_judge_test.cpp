// The soak's judge with stiff springs is itself judged: by closed forms, and by motions that it must reject.

#include "tests/support/spring_judge.hpp"

#include <gmock/gmock.h>

#include <numbers>

#include "tests/support/random_small_case.hpp"

namespace spinlab::test {
namespace {

using SmallBody = SmallCase::Body;

SmallCase on_a_floor(double mu, SmallBody body) {
    return {.title = "floor", .walls = {{{-9, 0}, {9, 0}, mu}}, .bodies = {std::move(body)}};
}

/// Its sides are 20° from the vertical, which is less than the angle of friction.
SmallCase ball_in_a_narrow_v(double pull) {
    const Vector2 side(std::sin(std::numbers::pi / 9), std::cos(std::numbers::pi / 9));
    const Vector2 centre(0, 0.1 / side.x());
    return {.title = "V",
            .walls = {{{-9 * side.x(), 9 * side.y()}, {0, 0}, 0.6}, {{0, 0}, 9 * side, 0.6}},
            .bodies = {SmallBody::disc(centre, 0.1, 1)},
            .loads = {{0, centre, {0, pull}}}};
}

SmallCase pushed_block(double mu) {
    SmallCase small = on_a_floor(mu, SmallBody::block({0, 0}, {0.4, 0.2}, 1));
    small.loads = {{0, {0.2, 0.1}, {5, 0}}};
    return small;
}

/// Of the last body, at the end.
void expect_limit(const SmallCase& small, const Vector2& shift, double turn = 0) {
    const auto limit = rigid_limit_of(small);
    ASSERT_TRUE(limit.has_value());
    ASSERT_EQ(limit->poses.size(), 30);
    const Vector3& last = limit->poses.back().back();
    const SmallBody& body = small.bodies.back();
    EXPECT_LT((last.head<2>() - body.centre - shift).norm() + body.reach() * std::abs(last.z() - turn),
              limit->tolerance);
}

double way_from_rest(double acceleration, double t = SmallCase::duration) { return acceleration * t * t / 2; }

TEST(SpringJudge, ABlockSlidesOrHoldsByCoulombsLaw) {
    expect_limit(pushed_block(0.3), {way_from_rest(5 - 0.3 * 9.81), 0});
    expect_limit(pushed_block(0.52), {0, 0});
}

TEST(SpringJudge, APulledDiscRolls) {
    SmallCase small = on_a_floor(0.5, SmallBody::disc({0, 0.1}, 0.1, 1));
    small.loads = {{0, {0, 0.1}, {3, 0}}};
    expect_limit(small, {way_from_rest(2), 0}, -way_from_rest(2) / 0.1);
}

TEST(SpringJudge, ABlockIsDraggedAlongByTheOneBelow) {
    SmallCase small = on_a_floor(0, SmallBody::block({0, 0}, {2, 0.1}, 1));
    small.bodies.push_back(SmallBody::block({1, 0.1}, {0.4, 0.1}, 2));
    small.mu_between_bodies = 0.2;
    small.loads = {{0, {1, 0.05}, {12, 0}}};
    expect_limit(small, {way_from_rest(0.2 * 9.81), 0});
}

TEST(SpringJudge, ABallLeavesItsVOnlyWhenPulledWithMoreThanItsWeight) {
    expect_limit(ball_in_a_narrow_v(9), {0, 0});
    expect_limit(ball_in_a_narrow_v(12), {0, way_from_rest(12 - 9.81)});
}

TEST(SpringJudge, ABlockFallsDownItsShaftOnceNothingPressesIt) {
    expect_limit({.walls = {{{0, 9}, {0, -9}, 0.5}, {{0.4, -9}, {0.4, 9}, 0.5}},
                  .bodies = {SmallBody::block({0, 0}, {0.4, 0.3}, 1)},
                  .loads = {{.body = 0, .at = {0.2, 0.15}, .force = {-30, 0}, .until = 0.1}}},
                 {0, -way_from_rest(9.81, 0.2)});
}

// An impulse at the foot keeps the angular momentum about it, so a uniform rod goes on with the spin 3 v sin θ / 2l.
TEST(SpringJudge, AnImpulseEndsTheSlipOfARodThatDigsIn) {
    const Vector2 top(0.6, 0.8);
    SmallCase sliding = on_a_floor(2.5, SmallBody::polygon({{0, 0}, top}, 1));
    SmallCase pivoting = sliding;
    sliding.bodies[0].velocity = {-0.5, 0};
    const double spin = 1.5 * 0.5 * top.y();
    pivoting.bodies[0].spin = spin;
    pivoting.bodies[0].velocity = spin / 2 * Vector2(-top.y(), top.x());
    EXPECT_EQ(departure_from(rigid_limit_of(sliding).value(), sliding, *run_small_case(pivoting)), "");
}

TEST(SpringJudge, RejectsABallThatStaysInItsV) {
    const SmallCase pulled = ball_in_a_narrow_v(12);
    EXPECT_NE(departure_from(rigid_limit_of(pulled).value(), pulled, *run_small_case(ball_in_a_narrow_v(0))), "");
}

TEST(SpringJudge, RejectsARunWithOnePercentMoreFriction) {
    const SmallCase small = pushed_block(0.3);
    const RigidLimit limit = rigid_limit_of(small).value();
    EXPECT_EQ(departure_from(limit, small, *run_small_case(small)), "");
    EXPECT_NE(departure_from(limit, small, *run_small_case(pushed_block(0.303))), "");
}

TEST(SpringJudge, SaysNothingBeyondTheFirstCollision) {
    const auto dropped_for = [](double t) {
        return rigid_limit_of(on_a_floor(0, SmallBody::disc({0, 0.1 + way_from_rest(9.81, t)}, 0.1, 1)));
    };
    EXPECT_EQ(dropped_for(0.105).value().poses.size(), 10);
    EXPECT_FALSE(dropped_for(0.02).has_value());
}

TEST(SpringJudge, DecidesMostOfItsCases) {
    int decided = 0;
    for (int seed = 0; seed < 120; ++seed) decided += rigid_limit_of(random_small_case(seed)) ? 1 : 0;
    EXPECT_GT(decided, 108);
}

}  // namespace
}  // namespace spinlab::test
