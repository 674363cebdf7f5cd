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

TEST(Ladder, StandsForTenMinutesOnItsExactThresholdAndSlipsJustBelowIt) {
    for (const double angle : {20.0, 45.0, 61.3, 88.0}) {
        const double threshold = 1 / (2 * std::tan(angle * pi / 180));
        const std::string leaning = "mass=13 length=3.7 angle=" + exact(angle) + " mu=0.01 mu_s=";
        for (const double mu_s : {threshold, 2 * threshold}) {
            const auto run = run_of("ladder", leaning + exact(mu_s), 600);
            EXPECT_THAT(run->events(), IsEmpty());
            for (const char* column : {"angle", "foot_x", "top_z"}) {
                EXPECT_EQ(number_at(*run, column, 600), number_at(*run, column, 0)) << angle;
            }
            EXPECT_NEAR(number_at(*run, "wall_force", 600), 13 * 9.81 * threshold, 1e-11);
            EXPECT_NEAR(number_at(*run, "normal", 600), 13 * 9.81, 1e-11);
        }
        EXPECT_EQ(run_of("ladder", leaning + exact(threshold * (1 - 1e-9)))->time_of("slip"), 0) << angle;
    }
}

TEST(Ladder, ExactlyUprightStandsEvenOnIce) {
    const auto run = run_of("ladder", "angle=90 mu=0", 600);
    EXPECT_EQ(number_at(*run, "angle", 600), pi / 2);
    EXPECT_EQ(number_at(*run, "wall_force", 600), 0);
}

// Near the vertical the lean grows at the rate √(3 g / 2 L), so each halving of it adds the same time to the fall.
TEST(Ladder, FallsOnTimeHoweverNearToUprightItStarts) {
    const auto landing = [](int halvings) {
        return outcome_number(*run_of("ladder", "mu=0 length=3.7 angle=" + exact(90 - std::ldexp(1, -halvings)), 60),
                              "land_time");
    };
    for (const int more : {10, 25}) {
        EXPECT_NEAR(landing(15 + more) - landing(15), more * std::log(2) / std::sqrt(1.5 * 9.81 / 3.7), 1e-9);
    }
}

TEST(Ladder, OnIceLeavesTheWallAtTwoThirdsOfItsHeightAndLandsFlat) {
    for (const double angle : {5.0, 35.0, 60.0, 89.0}) {
        const auto run = run_of("ladder", "mu=0 length=3.7 angle=" + exact(angle));
        ASSERT_THAT(event_names(run->events()), ElementsAre("slip", "leave", "land"));
        const double leaving = outcome_number(*run, "leave_time");
        const double sine = std::sin(angle * pi / 180);
        EXPECT_NEAR(number_at(*run, "top_z", leaving), 2.0 / 3 * 3.7 * sine, 1e-10);
        EXPECT_NEAR(number_at(*run, "omega", leaving), -std::sqrt(9.81 * sine / 3.7), 1e-10);
        EXPECT_EQ(number_at(*run, "wall_force", run->end()), 0);
        EXPECT_NEAR(number_at(*run, "angle", run->end()), 0, 1e-11);
    }
}

// A sliding rod jams only where μ > (4/3) / sin 2θ against a wall, or μ > cot θ when free of it. This one starts to
// slip only for μ < cot θ / 2, which is less than either, and θ then falls. So it never meets Painlevé's paradox.
TEST(Ladder, ReleasedFromRestNeverJamsHoweverRoughTheFloor) {
    for (const double mu : {0.7, 4.0 / 3, 2.0, 10.0, 90.0}) {
        for (const double share : {0.3, 0.999}) {
            const double angle = share * std::atan2(1, 2 * mu) * 180 / pi;
            const auto run = run_of("ladder", "mu=" + exact(mu) + " angle=" + exact(angle), 60);
            EXPECT_TRUE(run->time_of("land")) << mu << " " << share;
            EXPECT_THAT(motion_faults(*run), IsEmpty()) << mu << " " << share;
        }
    }
}

}  // namespace
}  // namespace spinlab::test
