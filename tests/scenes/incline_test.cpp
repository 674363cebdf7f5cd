#include <gmock/gmock.h>

#include <numbers>

#include "app/lessons/typed/typed_settings.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {
using std::numbers::pi;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

const std::array<std::pair<std::string, double>, 4> round_lanes{
    {{"sphere", 2.5}, {"disc", 2}, {"ring", 1}, {"custom", 1.3}}};

TEST(Incline, RollingBodiesFinishAtTheTextbookTimesAndMakeNoHeat) {
    const auto race = run_of("incline", "angle=30 mu=0.4 beta=1.3 length=2.7 g=9.8");
    EXPECT_NEAR(outcome_number(*race, "block_time"), std::sqrt(2 * 2.7 / 4.9), 1e-12);
    for (const auto& [lane, beta] : round_lanes) {
        EXPECT_NEAR(outcome_number(*race, lane + "_time"), std::sqrt(2 * 2.7 * (1 + beta) / (4.9 * beta)), 1e-12);
        EXPECT_FALSE(race->time_of("slip", lane));
    }
    EXPECT_EQ(race->end(), race->time_of("finish", "ring"));
    EXPECT_EQ(number_at(*race, "heat", race->end()), 0);
    EXPECT_EQ(cell_at(*race, "disc_s", race->end()), Cell());
    EXPECT_NEAR(number_at(*race, "ring_s", race->end()), 2.7, 1e-12);
}

TEST(Incline, ABodyRollsExactlyOnItsMarkAndSlipsJustBelowIt) {
    for (int angle = 1; angle < 90; angle += 2) {
        Settings settings = settings_of("incline", "beta=1.3 angle=" + std::to_string(angle));
        const auto marks = settings.scene().find_setting("mu")->marks(settings);
        ASSERT_EQ(marks.size(), round_lanes.size());
        for (std::size_t i = 0; const auto& [lane, beta] : round_lanes) {
            SCOPED_TRACE(lane + " at " + std::to_string(angle));
            const double mark = marks[i++].value;
            EXPECT_NEAR(mark / (std::tan(angle * pi / 180) / (1 + beta)), 1, 1e-14);
            for (const double share : {1.0, 1 - 1e-9}) {
                settings.set("mu", share * mark);
                const auto race = run(settings);
                EXPECT_EQ(race->time_of("slip", lane).has_value(), share < 1);
                for (const Trajectory& trajectory : motions_of(*race)) EXPECT_EQ(trajectory.phases.size(), 1U);
            }
        }
    }
}

TEST(Incline, SlippingBodiesTieAndStillSpinUp) {
    const auto race = run_of("incline", "angle=60 mu=0.1 beta=1.3 length=4 radius=0.2 g=10");
    const double time = std::sqrt(2 * 4 / (10 * (std::sqrt(0.75) - 0.05)));
    for (const auto& [lane, beta] : round_lanes) {
        EXPECT_NEAR(outcome_number(*race, lane + "_time"), time, 1e-12);
        EXPECT_NEAR(number_at(*race, lane + "_omega", 0.5), 0.5 * beta * 0.1 * 5 / 0.2, 1e-12);
    }
    EXPECT_EQ(outcome_number(*race, "slipping_lanes"), 4);
}

TEST(Incline, OnIceOrDownAWallNothingTurns) {
    for (const char* slope : {"mu=0", "angle=90 mu=2"}) {
        const auto race = run_of("incline", slope);
        for (const auto& [lane, beta] : round_lanes) {
            EXPECT_NEAR(outcome_number(*race, lane + "_time"), outcome_number(*race, "block_time"), 1e-13);
            EXPECT_EQ(number_at(*race, lane + "_omega", 0.3), 0);
        }
    }
}

TEST(Incline, StaticFrictionKeepsABodyRollingButCannotCatchOneThatSlips) {
    const std::string slope = "angle=45 mu=0.2 mu_s=0.6";
    EXPECT_FALSE(run_of("incline", slope)->time_of("slip", "ring"));
    const auto launched = run_of("incline", slope + " v0=0.01");
    EXPECT_EQ(launched->time_of("slip", "ring"), 0);
    EXPECT_FALSE(launched->time_of("roll", "ring"));
}

TEST(Incline, LevelAndAtRestNothingMovesAndTheRunStillEnds) {
    for (const char* level : {"angle=0", "angle=0 mu=0", "g=0"}) {
        const auto race = run_of("incline", level, 3600);
        EXPECT_EQ(race->end(), 3600);
        EXPECT_TRUE(race->events().empty());
        EXPECT_EQ(number_at(*race, "ring_s", 3600), 0);
        EXPECT_EQ(outcome_of(*race, "block_time"), Cell());
    }
}

TEST(Incline, LaunchedOnTheLevelEachBodyKeepsItsShareOfTheSpeed) {
    const auto race = run_of("incline", "angle=0 mu=0.2 beta=1.3 v0=-3 g=10", 5);
    for (const auto& [lane, beta] : round_lanes) {
        EXPECT_NEAR(race->time_of("roll", lane).value(), 3 / (2 * (1 + beta)), 1e-13);
        EXPECT_NEAR(number_at(*race, lane + "_v", 5), -3 * beta / (1 + beta), 1e-13);
    }
    EXPECT_THAT(event_names(race->events()), Each(testing::Ne("finish")));
}

TEST(Incline, BackspinCarriesABodyAboveTheStart) {
    const auto race = run_of("incline", "angle=10 mu=0.4 spin=-40 g=10", 60);
    const double a = 10 * (std::sin(pi / 18) - 0.4 * std::cos(pi / 18));
    EXPECT_NEAR(number_at(*race, "ring_s", 0.4), a * 0.4 * 0.4 / 2, 1e-13);
    EXPECT_THAT(event_names(motions_of(*race).at(3).events), ElementsAre("slip", "roll", "finish"));
}

TEST(Incline, RefusesAnOverhangAndTooLittleStaticFriction) {
    EXPECT_THAT(refusal_of("incline", "angle=91"), HasSubstr("angle must be from 0 to 90"));
    EXPECT_THAT(refusal_of("incline", "mu=0.3 mu_s=0.2"), HasSubstr("may not be smaller than mu"));
    EXPECT_EQ(moved_toward(settings_of("incline", "mu=0.3 mu_s=0.4"), "mu_s", 0)["mu_s"], 0.3);
}

}  // namespace
}  // namespace spinlab::test
