#include <gmock/gmock.h>

#include <complex>

#include "scenes/language/text.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {
using testing::ElementsAre;
using testing::IsEmpty;

// In the complex plane, the velocity of a rolling ball is v₀ exp(i Ω t / (1 + β)).
TEST(Turntable, ARollingBallCirclesAtItsShareOfTheTablesRateWhereverItStarts) {
    for (const double beta : {1.5, 2.5}) {
        for (const double x0 : {0.0, 0.3, -0.7}) {
            const auto run =
                run_of("turntable",
                       "table_spin=-4.2 table_radius=2 v0x=0.1 v0y=0.2 beta=" + exact(beta) + " x0=" + exact(x0), 60);
            const std::complex rate(0.0, -4.2 / (1 + beta));
            EXPECT_THAT(run->events(), IsEmpty());
            for (const double t : {1.3, 60.0}) {
                const std::complex place = x0 + std::complex(0.1, 0.2) * (std::exp(rate * t) - 1.0) / rate;
                EXPECT_NEAR(number_at(*run, "x", t), place.real(), 1e-10);
                EXPECT_NEAR(number_at(*run, "y", t), place.imag(), 1e-10);
            }
        }
    }
}

TEST(Turntable, ABallWithNoVelocityRollsOnTheSpotForTenMinutes) {
    const auto run = run_of("turntable", "x0=0.3 v0x=0 v0y=0", 600);
    EXPECT_NEAR(number_at(*run, "x", 600), 0.3, 1e-12);
    EXPECT_NEAR(number_at(*run, "friction", 600), 0, 1e-12);
}

TEST(Turntable, AnUnspunBallsSlipDiesWhileTurningAndThenItCirclesLikeAnyOther) {
    const auto run = run_of("turntable", "start=unspun table_spin=3.5 x0=0.2 v0y=0 mu=0.03 table_radius=2");
    EXPECT_THAT(event_names(run->events()), ElementsAre("slip", "roll"));
    EXPECT_NEAR(outcome_number(*run, "circling_rate"), 1, 1e-12);
    EXPECT_GT(number_at(*run, "heat", run->end()), 0);
    EXPECT_THAT(motion_faults(*run), IsEmpty());
}

TEST(Turntable, CirclingNeedsFrictionOfSpeedTimesRateAndHoldsOnThatThreshold) {
    const double threshold = 0.4 * 2 / 9.81;
    const std::string launch = "table_spin=7 table_radius=2 v0y=0.4 mu=";
    EXPECT_THAT(run_of("turntable", launch + exact(threshold), 3)->events(), IsEmpty());
    for (const double share : {1 - 1e-9, 1 - 1e-6, 0.9}) {
        const auto run = run_of("turntable", launch + exact(share * threshold), 3);
        EXPECT_EQ(run->time_of("slip"), 0);
        EXPECT_THAT(motion_faults(*run), IsEmpty()) << share;
    }
}

TEST(Turntable, WithNoFrictionTheBallGoesStraightAndTheRunEndsAtTheRim) {
    const auto run = run_of("turntable", "mu=0 table_radius=0.5 x0=0.3 v0x=0 v0y=0.25");
    EXPECT_NEAR(outcome_number(*run, "leave_time"), 0.4 / 0.25, 1e-12);
    EXPECT_EQ(run->time_of("leave"), run->end());
    EXPECT_EQ(run->early_stop(), "");
}

TEST(Turntable, AStartOffTheTableIsRefused) {
    EXPECT_THAT(refusal_of("turntable", "x0=0.6 table_radius=0.5"), testing::HasSubstr("not on the table"));
}

}  // namespace
}  // namespace spinlab::test
