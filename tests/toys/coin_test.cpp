#include <gmock/gmock.h>

#include <numbers>

#include "tests/support/faults.hpp"

namespace spinlab::test {
namespace {
using std::numbers::pi;
using testing::IsEmpty;

// A lean θ₀ swings about θ₀ v²/(v² − v_c²) above the critical speed, and grows exponentially below it.
TEST(Coin, IsStableJustAboveTheCriticalSpeedAndNotJustBelow) {
    const auto largest_lean = [](double beta, double critical, double share) {
        Settings settings = settings_of("coin", "lean=1e-7 radius=0.1", 40);
        settings.set("beta", beta);
        settings.set("spin", share * critical / 0.1);
        return outcome_number(*run(settings), "largest_lean") / (1e-7 * pi / 180);
    };
    for (const auto& [beta, critical] : {std::pair{2.0, std::sqrt(0.981 / 3)}, {1.0, std::sqrt(0.981 / 4)}}) {
        EXPECT_NEAR(largest_lean(beta, critical, 1.001), 1 + 2 / (1.001 * 1.001 - 1), 0.01);
        EXPECT_GT(largest_lean(beta, critical, 0.999), 1e6);
    }
}

TEST(Coin, AsEulersDiscItsCentreStandsStill) {
    Settings settings = settings_of("coin", "spin=0 lean=70 radius=0.1");
    settings.set("precession", std::sqrt(4 * 9.81 / (0.1 * std::cos(70 * pi / 180))));
    const auto motion = run(settings);
    EXPECT_LT((vector_at(*motion, "", 3) - vector_at(*motion, "", 0)).norm(), 1e-10);
    EXPECT_NEAR(number_at(*motion, "axis_y", 3), std::cos(70 * pi / 180) * std::cos(3 * settings["precession"]), 1e-9);
}

TEST(Coin, WithNoSpinItFallsFlatUnlessItIsExactlyUpright) {
    const auto leaning = run_of("coin", "spin=0 lean=2");
    EXPECT_EQ(leaning->events().back().name, "land");
    EXPECT_THAT(leaning->early_stop(), IsEmpty());
    EXPECT_EQ(outcome_of(*run_of("coin", "spin=0 lean=0"), "fate"), Cell("stays_up"));
}

TEST(Coin, HopsWhenItsLoadIsGoneThoughItHasDriftedIntoTheFloor) {
    const auto motion = run_of("coin",
                               "spin=3 lean=21.823198456070507 precession=-31.54509921567388 mu=0.5797802078613921 "
                               "beta=1 radius=0.1 mass=1.4278958208657 g=1");
    EXPECT_THAT(event_names(motion->events()), testing::Contains("hop"));
    EXPECT_THAT(motion->early_stop(), IsEmpty());
    EXPECT_THAT(energy_faults(*motion), IsEmpty());
}

TEST(Coin, FrictionFollowsASlipThatSwervesInItsLastInstant) {
    const auto motion = run_of("coin",
                               "spin=0.0072179173562490085 lean=55.11453446011963 precession=-10000 mu=0.8 "
                               "start=placed beta=10000 radius=9183.997762219255 mass=1 g=8.609904980780864e-05",
                               1e-5);
    EXPECT_EQ(word_at(*motion, "regime", 1e-5), "rolling");
    EXPECT_THAT(contact_faults(*motion), IsEmpty());
    EXPECT_THAT(energy_faults(*motion), IsEmpty());
}

TEST(Coin, GoesOnWhereItsLoadIsOnlyRounding) {
    const auto motion = run_of("coin",
                               "spin=0.0025966816576499458 lean=-85 mu=0 start=placed beta=1.3584747149470933 "
                               "radius=0.01 mass=0.35164522850185653 g=0",
                               0.032768);
    EXPECT_THAT(motion->early_stop(), IsEmpty());
}

TEST(Coin, OnIceItsCentreFallsStraightDown) {
    const auto motion = run_of("coin", "spin=0 lean=20 mu=0");
    EXPECT_LT(vector_at(*motion, "", motion->end()).head<2>().norm(), 1e-14);
    EXPECT_EQ(outcome_of(*motion, "fate"), Cell("falls"));
}

}  // namespace
}  // namespace spinlab::test
