#include <gmock/gmock.h>

#include <numbers>

#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {
using std::numbers::pi;
using testing::HasSubstr;

TEST(Bowl, InTheTubeTheBallSwingsOnceInRootOfOnePlusBetaLaps) {
    for (const double beta : {1.5, 2.5}) {
        Settings settings = settings_of("bowl", "shape=tube size=0.2 radius=0.04 v0y=2.5 v0_down=0.3 mu=2");
        settings.set("beta", beta);
        const auto motion = run(settings);
        const double period = std::sqrt(1 + beta) * 2 * pi * 0.16 / 2.5;
        EXPECT_NEAR(outcome_number(*motion, "swing_period"), period, 1e-10);
        EXPECT_NEAR(number_at(*motion, "z", 3 * period), number_at(*motion, "z", 0), 1e-10);
    }
}

TEST(Bowl, OnAnIcyWallTheBallFallsOffWhereAPendulumGoesSlack) {
    // With the centre's circle of radius ρ, and v² = 3.5 g ρ at the bottom, that is ρ/2 above the middle.
    Settings settings = settings_of("bowl", "mu=0 x0=0 v0y=0 size=0.44 radius=0.04");
    settings.set("v0_down", std::sqrt(3.5 * 9.81 * 0.4));
    const auto motion = run(settings);
    const auto leave = std::ranges::find(motion->events(), "leave", &Event::name);
    ASSERT_NE(leave, motion->events().end());
    EXPECT_NEAR(number_at(*motion, "z", leave->t), 0.44 + 0.2, 1e-10);
}

TEST(Bowl, AConeIsAnInclineForABallThatRollsStraightDown) {
    const auto motion = run_of("bowl", "shape=cone slope=30 v0y=0 beta=2.5");
    EXPECT_NEAR(number_at(*motion, "speed", 0.2), 0.2 * 5 / 7 * 9.81 / 2, 1e-11);
    EXPECT_EQ(outcome_of(*motion, "fate"), Cell("bottom"));
}

TEST(Bowl, RefusesABallThatDoesNotFit) {
    EXPECT_THAT(refusal_of("bowl", "radius=0.5"), HasSubstr("does not fit"));
    EXPECT_THAT(refusal_of("bowl", "x0=0.39"), HasSubstr("outside the bowl"));
}

}  // namespace
}  // namespace spinlab::test
