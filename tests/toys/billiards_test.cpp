#include <gmock/gmock.h>

#include <numbers>

#include "tests/support/faults.hpp"

namespace spinlab::test {
namespace {
using std::numbers::pi;
using testing::HasSubstr;

TEST(Billiards, ElasticBallsPartAtARightAngle) {
    for (const char* shot : {"cut=30 tip=0.4", "cut=-60 tip=-0.5", "cut=5 tip=0"})
        EXPECT_NEAR(outcome_number(*run_of("billiards", shot), "parting_angle"), pi / 2, 1e-11) << shot;
}

// Friction keeps the angular momentum about the cloth, so the ball ends with 5/7 of its velocity after the hit and 2/7
// of that with which it rolled before.
TEST(Billiards, ARollingCueBallEndsOnTheNaturalAngle) {
    const auto motion = run_of("billiards", "tip=0.4 cut=30 v0=1.5", 2);
    const Vector3 after_hit = 0.75 * Vector3(0.5, -std::sqrt(0.75), 0);
    EXPECT_LT((vector_at(*motion, "cue_v", 2) - (5 * after_hit + Vector3(3, 0, 0)) / 7).norm(), 1e-11);
    EXPECT_EQ(word_at(*motion, "cue_regime", 0), "rolling");
}

TEST(Billiards, AMissLeavesTheObjectBallAlone) {
    const auto motion = run_of("billiards", "aim=-15");
    EXPECT_EQ(outcome_of(*motion, "shot"), Cell("miss"));
    EXPECT_EQ(number_at(*motion, "object_x", 1), 0.4);
}

TEST(Billiards, AGrazeIsFoundHoweverLongTheSteps) {
    EXPECT_NEAR(outcome_number(*run_of("billiards", "cut=89.9 distance=30 v0=3", 100), "hit_time"),
                (30 - 0.0572 * std::cos(89.9 * pi / 180)) / 3, 1e-6);
}

TEST(Billiards, WithNoRestitutionTheCueBallPushesTheOtherAlong) {
    const auto motion = run_of("billiards", "cut=0 tip=0.4 v0=1.4 restitution=0", 2);
    EXPECT_NEAR(number_at(*motion, "cue_vx", 2), 0.7, 1e-11);
    EXPECT_NEAR(number_at(*motion, "object_vx", 2), 0.7, 1e-11);
}

// They part just before the cue ball's slip ends, by far less than rounding has let them sink into each other.
TEST(Billiards, BallsThatPartByAHairGoOn) {
    const auto motion = run_of("billiards",
                               "tip=0 v0=1 cut=-30.94122845881202 distance=0.1 mu=0.42988860249127303 mu_s=0.5 "
                               "aim=3.309373952059854 restitution=0 rolling_resistance=0.10099163270160597 "
                               "radius=0.024798012508859737 mass=0.1");
    EXPECT_THAT(motion_faults(*motion), testing::IsEmpty());
}

TEST(Billiards, RefusesBallsThatOverlap) {
    EXPECT_THAT(refusal_of("billiards", "distance=0.01"), HasSubstr("overlap"));
}

}  // namespace
}  // namespace spinlab::test
