#include <gmock/gmock.h>

#include <numbers>

#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {
using std::numbers::pi;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Atwood, TheDifferenceOfTheTensionsSpinsThePulley) {
    const auto motion = run_of("atwood", "m1=5 m2=3 pulley_mass=4 pulley_beta=2 pulley_radius=0.2 drop=4 g=10");
    EXPECT_NEAR(number_at(*motion, "a", 1), 2, 1e-13);
    EXPECT_NEAR(number_at(*motion, "tension1", 1), 40, 1e-12);
    EXPECT_NEAR(number_at(*motion, "tension2", 1), 36, 1e-12);
    EXPECT_NEAR(number_at(*motion, "omega", 1), (40 - 36) * 0.2 / 0.08, 1e-12);
    EXPECT_THAT(event_names(motion->events()), ElementsAre("land"));
    EXPECT_NEAR(motion->end(), 2, 1e-12);
}

TEST(Atwood, SwappingTheWeightsMirrorsTheRun) {
    for (const std::string rest : {"", " rope_mu=0.02", " axle_torque=1"}) {
        const auto left = run_of("atwood", "m1=3.3 m2=1.4" + rest);
        const auto right = run_of("atwood", "m1=1.4 m2=3.3" + rest);
        EXPECT_NEAR(left->end(), right->end(), 1e-12);
        EXPECT_NEAR(number_at(*left, "omega", 0.3), -number_at(*right, "omega", 0.3), 1e-12);
        EXPECT_NEAR(number_at(*left, "tension1", 0.3), number_at(*right, "tension2", 0.3), 1e-12);
        EXPECT_NE(left->events().back().part, right->events().back().part);
    }
}

TEST(Atwood, OverAMasslessPulleyTheTensionsAreEqualWhateverTheGrip) {
    for (const std::string grip : {"0", "0.3", "100"}) {
        const auto motion = run_of("atwood", "m1=3 m2=2 pulley_mass=0 g=10 rope_mu=" + grip);
        EXPECT_NEAR(number_at(*motion, "tension1", 0.2), 24, 1e-12);
        EXPECT_NEAR(number_at(*motion, "tension2", 0.2), 24, 1e-12);
        EXPECT_THAT(event_names(motion->events()), ElementsAre("land"));
    }
}

TEST(Atwood, EqualWeightsHangStillAndTheRunEnds) {
    for (const std::string rest : {"", "pulley_mass=0", "rope_mu=0", "pulley_mass=0 rope_mu=0", "axle_torque=1"}) {
        const auto motion = run_of("atwood", "m1=0.7 m2=0.7 g=10 " + rest, 3600);
        EXPECT_EQ(motion->end(), 3600) << rest;
        EXPECT_TRUE(motion->events().empty()) << rest;
        EXPECT_EQ(number_at(*motion, "s", 3600), 0) << rest;
        EXPECT_NEAR(number_at(*motion, "tension1", 3600), 7, 1e-13) << rest;
        EXPECT_EQ(outcome_of(*motion, "land_time"), Cell()) << rest;
    }
}

TEST(Atwood, TheRopeHoldsOnTheCapstanLimitAndSlipsJustBelowIt) {
    Settings settings = settings_of("atwood", "m1=5 m2=3 pulley_mass=4 pulley_beta=2 g=10");
    const double limit = std::log(40.0 / 36) / pi;
    settings.set("rope_mu", limit);
    EXPECT_THAT(event_names(run(settings)->events()), ElementsAre("land"));
    settings.set("rope_mu", limit * (1 - 1e-9));
    EXPECT_THAT(event_names(run(settings)->events()), ElementsAre("slip", "land"));
}

TEST(Atwood, ASlippingRopeTurnsItsLeadOverTheRimIntoHeat) {
    const auto motion = run_of("atwood", "m1=4 m2=1 pulley_mass=20 pulley_radius=0.3 rope_mu=0.1 drop=2");
    const auto at = [&](std::string_view column) { return number_at(*motion, column, 0.5); };
    EXPECT_NEAR(at("tension1") / at("tension2"), std::exp(0.1 * pi), 1e-13);
    EXPECT_NEAR(at("heat"), (at("tension1") - at("tension2")) * (at("v") - 0.3 * at("omega")) * 0.5 / 2, 1e-12);
}

TEST(Atwood, TheAxleSticksUpToItsTorqueExactly) {
    const std::string machine = "m1=3 m2=2 pulley_mass=10 pulley_beta=2 pulley_radius=0.3 g=9.81 axle_torque=";
    const auto stuck = run_of("atwood", machine + "2.943", 3600);
    EXPECT_EQ(number_at(*stuck, "s", 3600), 0);
    EXPECT_EQ(motions_of(*stuck).front().phases.size(), 1U);
    EXPECT_NEAR(number_at(*run_of("atwood", machine + "2.94"), "a", 1), 0.001, 1e-13);
}

TEST(Atwood, ARopeGripsOnlyWithTensionAtItsOtherEnd) {
    for (const std::string grip : {"10", "12", "100"}) {
        const auto free_end = run_of("atwood", "m2=0 rope_mu=" + grip);
        EXPECT_EQ(outcome_of(*free_end, "regime"), Cell("slipping")) << grip;
        EXPECT_NEAR(outcome_number(*free_end, "acceleration"), 9.81, 1e-13) << grip;
    }
    // exp(12 π) is 2.4e16, and the heavy side needs 18 N.
    EXPECT_EQ(outcome_of(*run_of("atwood", "m2=1e-16 rope_mu=12"), "regime"), Cell("holding"));
    EXPECT_EQ(outcome_of(*run_of("atwood", "m2=1e-17 rope_mu=12"), "regime"), Cell("slipping"));
}

TEST(Atwood, OneWeightAloneFallsFreelyButNoneIsRefused) {
    EXPECT_NEAR(run_of("atwood", "m1=0 m2=2 drop=5 g=10")->time_of("land", "m2").value(), 1, 1e-12);
    EXPECT_THAT(refusal_of("atwood", "m1=0 m2=0"), HasSubstr("at least one weight must have mass"));
    EXPECT_THAT(refusal_of("atwood", "pulley_mass=-1"), HasSubstr("pulley_mass must be from 0"));
}

}  // namespace
}  // namespace spinlab::test
