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

std::unique_ptr<Run> pulled(double force, double angle, const std::string& more = "", double duration = 2) {
    return run_of("spool",
                  "mass=2.3 radius=0.17 beta=1.8 hub_ratio=0.4 force=" + exact(force) + " pull_angle=" + exact(angle) +
                      " " + more,
                  duration);
}

TEST(Spool, RollsTowardTheHandBelowTheCriticalAngleAndAwayAboveIt) {
    for (const double angle : {0.0, 40.0, 66.0, 67.0, 90.0}) {
        const auto run = pulled(3, angle);
        const double a = 3 * (std::cos(angle * pi / 180) - 0.4) / (2.3 * (1 + 1 / 1.8));
        EXPECT_NEAR(number_at(*run, "x", 2), a * 2 * 2 / 2, 1e-12);
        EXPECT_NEAR(number_at(*run, "omega", 2), a * 2 / 0.17, 1e-12);
        EXPECT_EQ(outcome_of(*run, "motion"), Cell(angle < 66.4 ? "toward" : "away"));
    }
}

TEST(Spool, AtTheCriticalAngleAGentlePullLeavesItExactlyWhereItIs) {
    const auto run = pulled(3, std::acos(0.4) * 180 / pi, "", 600);
    EXPECT_EQ(number_at(*run, "x", 600), 0);
    EXPECT_EQ(number_at(*run, "work", 600), 0);
    EXPECT_NEAR(number_at(*run, "friction", 600), 3 * 0.4, 1e-13);
}

TEST(Spool, AtTheCriticalAngleThePullThatFrictionCancelsSlidesItWithoutTurning) {
    const double force = 0.3 * 2.3 * 9.81 / (0.4 + 0.3 * std::sqrt(1 - 0.4 * 0.4));
    const auto run = pulled(force, std::acos(0.4) * 180 / pi, "mu=0.3 v0=0.5");
    EXPECT_NEAR(number_at(*run, "x", 2), 1, 1e-12);
    EXPECT_NEAR(number_at(*run, "omega", 2), 0, 1e-11);
    EXPECT_NEAR(number_at(*run, "heat", 2), 0.4 * force, 1e-11);
}

// Rolling needs f = F (cos θ + β k) / (1 + β).
TEST(Spool, HoldsOnItsThresholdAndSlipsJustPastIt) {
    const double threshold = 0.3 * 2.3 * 9.81 * 2.8 / (1 + 1.8 * 0.4);
    EXPECT_THAT(pulled(threshold, 0, "mu=0.2 mu_s=0.3")->events(), IsEmpty());
    const auto run = pulled(threshold * (1 + 1e-9), 0, "mu=0.2 mu_s=0.3");
    EXPECT_THAT(event_names(run->events()), ElementsAre("slip"));
    EXPECT_NEAR(number_at(*run, "friction", 2), 0.2 * 2.3 * 9.81, 1e-12);
}

TEST(Spool, AHardPullLiftsItAndItUnwindsInTheAir) {
    const auto run = pulled(40, 60);
    EXPECT_EQ(word_at(*run, "regime", 2), "airborne");
    EXPECT_EQ(number_at(*run, "normal", 2), 0);
    EXPECT_NEAR(number_at(*run, "v", 2), 20 / 2.3 * 2, 1e-11);
    EXPECT_NEAR(number_at(*run, "z", 2), 0.17 + (20 * std::sqrt(3) / 2.3 - 9.81) * 2, 1e-11);
    EXPECT_NEAR(number_at(*run, "omega", 2), -40 * 0.4 * 1.8 / (2.3 * 0.17) * 2, 1e-10);
    EXPECT_THAT(motion_faults(*run), IsEmpty());
}

TEST(Spool, APullThatJustEqualsItsWeightSpinsItOnTheSpot) {
    const auto run = pulled(2.3 * 9.81, 90);
    EXPECT_NEAR(number_at(*run, "x", 2), 0, 1e-12);
    EXPECT_NEAR(number_at(*run, "z", 2), 0.17, 1e-12);
    EXPECT_NEAR(number_at(*run, "omega", 2), -9.81 * 0.4 * 1.8 / 0.17 * 2, 1e-10);
}

TEST(Spool, ASkidOfMicrosecondsInAnHoursRunStillMakesTheRightHeat) {
    const auto motion = run_of("spool", "force=0 mu=100 beta=2 v0=0.003 mass=1", 3600);
    const double heat = 0.003 * 0.003 / 2 / 3;
    EXPECT_NEAR(number_at(*motion, "heat", 3600), heat, 1e-11 * heat);
}

TEST(Spool, AStringThroughTheContactDoesNoWorkHoweverHardItPulls) {
    const auto motion =
        run_of("spool", "pull_angle=0 hub_ratio=1 force=707543.03 mass=3e5 mu=1 v0=0.0013 radius=1.117e-5", 3600);
    const double start = motion->read(0).energy.total();
    EXPECT_NEAR(motion->read(3600).energy.total(), start, 1e-12 * start);
    EXPECT_EQ(motion->read(3600).energy.work, motion->read(1).energy.work);
}

TEST(Spool, ItsOutcomeIsTheWayThatItRollsAndNotTheWayThatItIsPulled) {
    EXPECT_EQ(outcome_of(*run_of("spool", "v0=1 pull_angle=62"), "motion"), Cell("toward"));
    EXPECT_EQ(outcome_of(*run_of("spool", "v0=-1 pull_angle=60"), "motion"), Cell("away"));
    EXPECT_EQ(outcome_of(*run_of("spool", "pull_angle=60"), "motion"), Cell("steady"));
}

}  // namespace
}  // namespace spinlab::test
