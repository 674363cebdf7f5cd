#include <gmock/gmock.h>

#include <boost/math/special_functions/ellint_1.hpp>
#include <numbers>

#include "app/lessons/typed/typed_settings.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {
using std::numbers::pi;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Seesaw, InBalanceStaysStillForTenMinutes) {
    for (const char* balance :
         {"m1=30 d1=1.5 m2=45 d2=1", "m1=0.1 d1=0.3 m2=0.3 d2=0.1 plank_mass=0", "m1=70 d1=0.33 m2=21 d2=1.1",
          "m1=1000 d1=0.0017 m2=1 d2=1.7 plank_mass=0", "m1=0 m2=0", "d1=0 d2=0"}) {
        const auto motion = run_of("seesaw", balance, 600);
        EXPECT_EQ(motion->end(), 600) << balance;
        for (int t = 0; t <= 600; t += 20) EXPECT_LT(std::abs(number_at(*motion, "omega", t)), 1e-9) << balance;
        EXPECT_EQ(outcome_of(*motion, "side"), Cell("balanced")) << balance;
    }
}

TEST(Seesaw, EachSlidersMarkBalancesIt) {
    for (const std::string_view name : {"m1", "d1", "m2", "d2"}) {
        Settings settings = settings_of("seesaw", "m1=31.7 d1=1.3 m2=44.9 d2=0.7", 600);
        settings.set(name, settings.scene().find_setting(name)->marks(settings).at(0).value);
        const auto motion = run(settings);
        EXPECT_LT(std::abs(number_at(*motion, "omega", 600)), 1e-9) << name;
        EXPECT_NEAR(number_at(*motion, "torque1", 600), -number_at(*motion, "torque2", 600), 1e-9) << name;
    }
}

TEST(Seesaw, NearBalanceStillAccountsForTheLittleEnergyThatMoves) {
    for (const std::string d2 : {"1.001", "1.0001", "1.00001", "0.999999"}) {
        EXPECT_THAT(energy_faults(*run_of("seesaw", "m1=30 d1=1.5 m2=45 d2=" + d2, 20)), IsEmpty()) << d2;
    }
}

TEST(Seesaw, ThePinsGiveEachMassItsAccelerationAndThePivotCarriesThemAll) {
    const auto motion = run_of("seesaw", "m1=3 d1=2 m2=4 d2=1 plank_mass=3 plank_length=4 g=10");
    const auto at = [&](const std::string& column) { return number_at(*motion, column, 0.6); };
    const Vector2 along(std::cos(at("angle")), std::sin(at("angle")));
    const Vector2 per_arm = at("alpha") * Vector2(-along.y(), along.x()) - at("omega") * at("omega") * along;
    const auto force = [&](const std::string& pin) { return Vector2(at(pin + "_fx"), at(pin + "_fz")); };
    const Vector2 lift(0, 10);
    EXPECT_NEAR(at("alpha"), along.x(), 1e-12);
    EXPECT_LT((force("pin1") - 3 * (lift - 2 * per_arm)).norm(), 1e-10);
    EXPECT_LT((force("pin2") - 4 * (lift + per_arm)).norm(), 1e-10);
    EXPECT_LT((force("pivot") - force("pin1") - force("pin2") - 3 * lift).norm(), 1e-10);
}

TEST(Seesaw, LandsOnTheSideOfTheLargerTorqueAndStays) {
    for (const auto& [masses, sign] : {std::pair("m1=3 d1=2 m2=4 d2=1", 1), std::pair("m1=4 d1=1 m2=3 d2=2", -1)}) {
        const auto motion = run_of("seesaw", std::string("plank_length=4 pivot_height=1 g=10 ") + masses, 600);
        ASSERT_THAT(event_names(motion->events()), ElementsAre("land"));
        EXPECT_EQ(motion->events()[0].part, sign > 0 ? "left" : "right");
        EXPECT_NEAR(number_at(*motion, "angle", 600), sign * pi / 6, 1e-11);
        EXPECT_NEAR(number_at(*motion, "heat", 600), 10, 1e-10);
        EXPECT_NEAR(number_at(*motion, "ground_force", 600), 10, 1e-10);
    }
}

TEST(Seesaw, OneMassOnAMasslessPlankStartsInFreeFall) {
    const auto motion = run_of("seesaw", "m2=0 plank_mass=0 d1=1.25 g=10");
    EXPECT_NEAR(number_at(*motion, "alpha", 0), 8, 1e-13);
    EXPECT_NEAR(number_at(*motion, "pivot_force", 0), 0, 1e-12);
}

/// With α = 1 at the start, it is a pendulum with an amplitude of 90°.
std::unique_ptr<Run> swing_at_height(const std::string& height) {
    return run_of("seesaw", "m1=3 d1=2 m2=4 d2=1 plank_mass=3 plank_length=4 g=10 pivot_height=" + height, 60);
}

TEST(Seesaw, WithTheGroundOutOfReachOrJustGrazedIsAPendulum) {
    const double quarter = boost::math::ellint_1(std::sqrt(0.5));
    for (const char* height : {"2.3", "2.000000001", "2"}) {
        const auto motion = swing_at_height(height);
        EXPECT_EQ(motion->end(), 60) << height;
        EXPECT_TRUE(motion->events().empty()) << height;
        EXPECT_NEAR(number_at(*motion, "angle", 30 * quarter), pi, 1e-9) << height;
        EXPECT_NEAR(number_at(*motion, "omega", 31 * quarter), -std::sqrt(2), 1e-9) << height;
    }
}

TEST(Seesaw, LandsWhenTheGroundIsOnlyJustWithinReach) {
    for (const char* height : {"1.99", "1.99999", "1.99999999"}) {
        const auto motion = swing_at_height(height);
        EXPECT_THAT(event_names(motion->events()), ElementsAre("land")) << height;
        EXPECT_NEAR(number_at(*motion, "angle", 60), std::asin(std::stod(height) / 2), 1e-8) << height;
        EXPECT_THAT(energy_faults(*motion), IsEmpty()) << height;
    }
}

TEST(Seesaw, RefusesAMassBeyondTheEndAndASliderStopsThere) {
    EXPECT_THAT(refusal_of("seesaw", "plank_length=3 d1=1 d2=1.51"),
                HasSubstr("d2 (1.51 m) is beyond the plank's end"));
    EXPECT_EQ(refusal_of("seesaw", "plank_length=3 d1=1.5 d2=1.5"), "");
    const Settings start = settings_of("seesaw", "plank_length=3.3 d1=1.2 d2=1");
    EXPECT_EQ(moved_toward(start, "d1", 2)["d1"], 1.65);
    EXPECT_EQ(moved_toward(start, "plank_length", 1)["plank_length"], 2.4);
}

TEST(Seesaw, RefusesToTurnWithNoInertiaAndASliderStopsShortOfThat) {
    EXPECT_THAT(refusal_of("seesaw", "plank_mass=0 m1=0 d2=0"), HasSubstr("nothing has inertia about the pivot"));
    for (const std::string_view name : {"m1", "d1"}) {
        const auto motion = run(moved_toward(settings_of("seesaw", "plank_mass=0 m2=0"), name, 0));
        EXPECT_THAT(ending_faults(*motion), IsEmpty()) << name;
        EXPECT_THAT(table_faults(*motion), IsEmpty()) << name;
    }
}

TEST(Seesaw, AMassNearThePivotOfALightPlankKeepsItsEnergy) {
    const auto motion = run_of("seesaw", "m1=1 d1=0.0003 m2=0 plank_mass=0 plank_length=2 pivot_height=2 g=10", 3);
    EXPECT_NEAR(motion->read(3).energy.total(), 0, 1e-10 * 10 * 0.0003);
    const auto longer = run_of("seesaw", "m1=1 d1=3e-5 m2=0 plank_mass=0 plank_length=5000 pivot_height=5000 g=10", 1);
    EXPECT_NEAR(longer->read(1).energy.total(), 0, 1e-10 * 10 * 3e-5);
}

TEST(Seesaw, TheLandingMakesTheRightHeatThoughTheArmsDifferVastly) {
    const auto motion =
        run_of("seesaw", "m1=0 d1=1439.8 m2=1 d2=2.7e-5 plank_mass=0 plank_length=5000 pivot_height=500 g=10", 1);
    const double released = 10 * 2.7e-5 * 500 / 2500;
    EXPECT_NEAR(motion->read(1).energy.heat, released, 1e-11 * released);
}

TEST(Seesaw, InBalanceItsTheoryIsStillTheFormulaBesideTheRun) {
    // In doubles, 3 × 0.1 is not 0.3 × 1. The formula shows that rounding, and the run stays at rest.
    const Prediction start = run_of("seesaw", "m1=3 d1=0.1 m2=0.3 d2=1")->theory().front();
    EXPECT_NE(start.predicted, 0);
    EXPECT_NEAR(start.predicted, 0, 1e-15);
    EXPECT_EQ(start.simulated, 0);
}

}  // namespace
}  // namespace spinlab::test
