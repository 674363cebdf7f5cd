#include <gmock/gmock.h>

#include <numbers>

#include "scenes/language/text.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {
using std::numbers::pi;
using testing::ElementsAre;
using testing::IsEmpty;

void expect_still_for_ten_minutes(const Run& run, const std::vector<std::string>& columns, double from) {
    for (const std::string& column : columns)
        EXPECT_EQ(number_at(run, column, 600), number_at(run, column, from)) << column;
}

TEST(ResistedSphere, StopsAtTheTimeAndDistanceOfTheFormulaAndStaysThere) {
    for (const double beta : {1.5, 2.5}) {
        for (const double c : {0.002, 0.05, 0.2}) {
            const auto run =
                run_of("sphere",
                       "mu=0.4 mass=2.3 radius=0.1 v0x=2 v0y=0 spin=20 spin_theta=90 spin_phi=90 beta=" + exact(beta) +
                           " rolling_resistance=" + exact(c),
                       600);
            const double time = 2 * (1 + beta) / (c * 9.81 * beta);
            ASSERT_THAT(event_names(run->events()), ElementsAre("stop"));
            EXPECT_NEAR(outcome_number(*run, "stop_time"), time, 1e-9);
            EXPECT_NEAR(number_at(*run, "x", 600), 2 * time / 2, 1e-9);
            expect_still_for_ten_minutes(*run, {"x", "y", "z", "qw", "qy", "heat"}, time + 0.001);
        }
    }
}

TEST(ResistedSphere, KeepsItsSpinAboutTheNormal) {
    const auto run = run_of("sphere", "rolling_resistance=0.1 mu=0.3 spin=30 spin_phi=60", 600);
    EXPECT_TRUE(run->time_of("stop"));
    EXPECT_NEAR(number_at(*run, "wz", 600), 15, 1e-13);
}

// The rolling ball's velocity obeys the law of a slip in a plane, with b and k both scaled by β / (1 + β).
TEST(ResistedSphere, RolledAcrossAGentleSlopeStopsAtTheClosedFormTimeAndDoesNotCreep) {
    const auto run =
        run_of("sphere",
               "tilt=4 rolling_resistance=0.1 mu=0.4 radius=0.1 v0x=0 v0y=2 spin=20 spin_theta=180 spin_phi=90", 600);
    const double b = 9.81 * std::sin(4 * pi / 180) * 2.5 / 3.5;
    const double k = 0.1 * 9.81 * std::cos(4 * pi / 180) * 2.5 / 3.5;
    const double time = 2 * k / (k * k - b * b);
    EXPECT_NEAR(outcome_number(*run, "stop_time"), time, 1e-9);
    EXPECT_NEAR(number_at(*run, "x", 600), 4 * b / (4 * (k * k - b * b)), 1e-9);
    EXPECT_NEAR(number_at(*run, "y", 600), 4 * 2 * k / (4 * k * k - b * b), 1e-9);
    expect_still_for_ten_minutes(*run, {"x", "y", "z", "qw", "qx"}, time + 0.001);
}

TEST(ResistedSphere, StandsOnASlopeUpToTheExactThreshold) {
    const double slope = std::tan(9 * pi / 180);
    const std::string released = "tilt=9 mu=0.4 spin=0 v0x=0 v0y=0 rolling_resistance=";
    EXPECT_EQ(number_at(*run_of("sphere", released + exact(slope), 600), "x", 600), 0);
    EXPECT_NEAR(number_at(*run_of("sphere", released + exact(0.999 * slope)), "vx", 4),
                0.001 * 9.81 * std::sin(9 * pi / 180) * 2.5 / 3.5 * 4, 1e-13);
}

TEST(ResistedSphere, BouncedOnASlopeComesToRestAndDoesNotCreep) {
    const auto run = run_of("sphere", "tilt=5 rolling_resistance=0.15 mu=0.3 height=0.5 restitution=0.7", 600);
    EXPECT_THAT(motion_faults(*run), IsEmpty());
    expect_still_for_ten_minutes(*run, {"x", "y", "z", "heat"}, outcome_number(*run, "stop_time"));
}

// With μ near c, the two frictions all but cancel each other's torque, and the ball slides while it hardly turns.
TEST(ResistedSphere, SlidesWithoutChatterWhenItsTwoFrictionsAlmostCancel) {
    for (const std::string shot : {"tilt=0 spin=80", "tilt=0 spin=0 height=1.5", "tilt=8 spin=0 height=0.6",
                                   "tilt=27 spin=0", "tilt=35 spin=0 v0x=-3 g=1.62", "tilt=4 spin=70 v0x=-3"}) {
        for (const double excess : {0.0, 4e-11, -4e-11, 1e-9, -1e-9, 1e-6, -1e-6, 1e-4, -1e-4}) {
            const std::string settings = shot + " rolling_resistance=0.14 mu=" + exact(0.14 * (1 + excess));
            EXPECT_THAT(motion_faults(*run_of("sphere", settings)), IsEmpty()) << settings;
        }
    }
}

TEST(ResistedSphere, AnImpactThatAlmostStopsBothSlipAndSpinHasAnAnswer) {
    const auto run = run_of("sphere",
                            "mu=0.121 beta=2.47 spin=48 spin_theta=104 spin_phi=82.14 v0x=0.078 v0y=3 height=1.712 "
                            "restitution=0.6633 rolling_resistance=0.17 g=25");
    EXPECT_THAT(motion_faults(*run), IsEmpty());
}

TEST(ResistedIncline, EachRoundLaneFinishesAtTheTimeOfTheFormulaAndTheBlockIsUntouched) {
    const auto run = run_of("incline", "angle=20 mu=0.6 length=3 beta=3.3 rolling_resistance=0.12", 30);
    const double sine = std::sin(20 * pi / 180);
    for (const auto& [lane, beta] : {std::pair("sphere", 2.5), {"disc", 2}, {"ring", 1}, {"custom", 3.3}}) {
        const double a = 9.81 * (sine - 0.12 * std::cos(20 * pi / 180)) * beta / (1 + beta);
        EXPECT_NEAR(run->time_of("finish", lane).value_or(0), std::sqrt(2 * 3 / a), 1e-9) << lane;
    }
    EXPECT_NEAR(run->time_of("finish", "block").value_or(0), std::sqrt(2 * 3 / (9.81 * sine)), 1e-9);
}

TEST(ResistedSphere, RollsFromRestOnStaticFrictionThoughKineticFrictionWouldLetItSlide) {
    const auto run = run_of("sphere", "tilt=25 spin=0 v0x=0 v0y=0 mu=0.05 mu_s=0.4 rolling_resistance=0.1");
    EXPECT_NEAR(number_at(*run, "speed", 4),
                4 * 9.81 * (std::sin(25 * pi / 180) - 0.1 * std::cos(25 * pi / 180)) * 2.5 / 3.5, 1e-12);
}

// Rolling needs μ_s of (tan θ + β c) / (1 + β), which is 0.283 for the ring and 0.205 for the sphere.
TEST(ResistedIncline, StaticFrictionAloneDecidesWhoRollsFromRestOrAfterTurningRound) {
    for (const std::string launch : {"", " v0=-1.7 spin=-10 mu_s=0.4"}) {
        for (const std::string mu : {"0", "0.05", "0.15"}) {
            const auto run = run_of("incline", "mu_s=0.4 rolling_resistance=0.1 mu=" + mu + launch);
            EXPECT_EQ(run->time_of("slip", "ring"), std::nullopt) << mu << launch;
            EXPECT_EQ(outcome_number(*run, "slipping_lanes"), 0) << mu << launch;
        }
    }
    const auto race = run_of("incline", "mu=0.05 mu_s=0.4 rolling_resistance=0.1");
    EXPECT_NEAR(outcome_number(*race, "sphere_time"), 1.606, 5e-4);
    EXPECT_NEAR(outcome_number(*race, "ring_time"), 1.920, 5e-4);
    const auto mixed = run_of("incline", "mu=0.05 mu_s=0.21 rolling_resistance=0.1");
    EXPECT_EQ(word_at(*mixed, "sphere_regime", 1), "rolling");
    EXPECT_EQ(word_at(*mixed, "ring_regime", 1), "slipping");
}

TEST(ResistedIncline, ALaunchedLaneStopsWhereTheFormulaSaysAndDoesNotCreep) {
    const auto run = run_of("incline", "angle=5 mu=0.6 length=3 radius=0.1 v0=0.8 spin=8 rolling_resistance=0.15", 600);
    const double braking = 9.81 * (0.15 * std::cos(5 * pi / 180) - std::sin(5 * pi / 180)) * 2 / 3;
    EXPECT_NEAR(run->time_of("stop", "disc").value_or(0), 0.8 / braking, 1e-9);
    EXPECT_NEAR(number_at(*run, "disc_s", 600), 0.8 * 0.8 / (2 * braking), 1e-9);
    expect_still_for_ten_minutes(*run, {"sphere_s", "disc_s", "ring_s"}, 5);
}

}  // namespace
}  // namespace spinlab::test
