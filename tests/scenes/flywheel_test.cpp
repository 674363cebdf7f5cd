#include <gmock/gmock.h>

#include "app/lessons/typed/typed_settings.hpp"
#include "tests/support/files.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {
using testing::ElementsAre;
using testing::HasSubstr;

/// I / r² = 4 kg, so that the weight falls at 2 m/s² and lands after 1 s.
std::unique_ptr<Run> wheel_run(const std::string& changes, double duration) {
    Settings settings = settings_of(
        "flywheel", "mass=1 wheel_mass=2 wheel_beta=2 wheel_radius=0.4 drum_ratio=0.5 drop=1 g=10", duration);
    assign_all(settings, words_of(changes));
    return run(settings);
}

TEST(Flywheel, CoastsOnAfterTheLandingWhichCostsOnlyTheWeightsEnergy) {
    const auto motion = wheel_run("", 3600);
    EXPECT_THAT(event_names(motion->events()), ElementsAre("land"));
    EXPECT_NEAR(outcome_number(*motion, "land_time"), 1, 1e-12);
    EXPECT_NEAR(number_at(*motion, "tension", 0.5), 8, 1e-12);
    EXPECT_NEAR(number_at(*motion, "omega", 3600), 10, 1e-11);
    EXPECT_NEAR(number_at(*motion, "heat", 3600), 2, 1e-11);
    EXPECT_NEAR(number_at(*motion, "s", 3600), 1, 1e-12);
    EXPECT_EQ(number_at(*motion, "tension", 3600), 0);
}

TEST(Flywheel, TwiceTheWheelSlowsTheFall) {
    EXPECT_NEAR(outcome_number(*wheel_run("wheel_mass=4", 5), "land_time"), std::sqrt(9.0 / 5), 1e-12);
}

TEST(Flywheel, AxleFrictionStopsTheWheelWithAllTheEnergyAsHeat) {
    const auto motion = wheel_run("axle_torque=1.5", 60);
    ASSERT_THAT(event_names(motion->events()), ElementsAre("land", "stop"));
    EXPECT_NEAR(outcome_number(*motion, "land_time"), 2, 1e-12);
    EXPECT_NEAR(outcome_number(*motion, "stop_time"), 2 + 0.16 * 5 / 1.5, 1e-12);
    EXPECT_EQ(number_at(*motion, "omega", 60), 0);
    EXPECT_NEAR(number_at(*motion, "heat", 60), 10, 1e-11);
}

TEST(Flywheel, AMasslessWheelLetsTheWeightFallFreelyAndStopsWithIt) {
    for (const double torque : {0, 1}) {
        const auto motion = wheel_run("wheel_mass=0 axle_torque=" + std::to_string(torque), 5);
        EXPECT_THAT(event_names(motion->events()), ElementsAre("land", "stop"));
        EXPECT_NEAR(number_at(*motion, "tension", 0.2), torque / 0.2, 1e-12);
        EXPECT_NEAR(outcome_number(*motion, "land_time"), std::sqrt(2 / (10 - torque / 0.2)), 1e-12);
        EXPECT_EQ(number_at(*motion, "omega", 5), 0);
    }
}

TEST(Flywheel, ARunInWhichNothingLandsStillEnds) {
    for (const char* held : {"axle_torque=2", "axle_torque=2 wheel_mass=0", "axle_torque=7", "g=0"}) {
        const auto motion = wheel_run(held, 3600);
        EXPECT_EQ(motion->end(), 3600) << held;
        EXPECT_TRUE(motion->events().empty()) << held;
        EXPECT_EQ(number_at(*motion, "s", 3600), 0) << held;
        EXPECT_EQ(outcome_of(*motion, "land_time"), Cell()) << held;
    }
}

TEST(Flywheel, RefusesAWeightOrADrumOfNothing) {
    EXPECT_THAT(refusal_of("flywheel", "mass=0"), HasSubstr("mass must be from"));
    EXPECT_THAT(refusal_of("flywheel", "drum_ratio=0"), HasSubstr("drum_ratio must be from"));
}

}  // namespace
}  // namespace spinlab::test
