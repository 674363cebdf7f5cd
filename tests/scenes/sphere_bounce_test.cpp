#include <gmock/gmock.h>

#include <Eigen/Geometry>
#include <numbers>

#include "scenes/language/text.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {
using std::numbers::pi;
using testing::ElementsAre;
using testing::IsEmpty;

TEST(DroppedSphere, EndlessBouncesEndAtTheSumOfTheirSeries) {
    for (const double e : {0.0, 0.3, 0.8, 0.99}) {
        const auto run = run_of("sphere", "height=0.7 mass=2.3 restitution=" + exact(e), 90);
        const double landing = std::sqrt(2 * 0.7 / 9.81) * (1 + e) / (1 - e);
        EXPECT_NEAR(run->time_of("land").value_or(0) / landing, 1, 1e-9) << e;
        EXPECT_EQ(run->time_of("bounce").has_value(), e > 0);
        EXPECT_EQ(number_at(*run, "vz", 90), 0);
        EXPECT_THAT(motion_faults(*run), IsEmpty());
    }
}

TEST(DroppedSphere, WithRestitutionOneComesBackToItsHeightForTenMinutes) {
    const auto run = run_of("sphere", "height=0.7 radius=0.1 restitution=1", 600);
    const double period = 2 * std::sqrt(2 * 0.7 / 9.81);
    EXPECT_FALSE(run->time_of("land"));
    EXPECT_EQ(std::ranges::count(run->events(), "bounce", &Event::name), std::lround(600 / period));
    EXPECT_NEAR(number_at(*run, "z", 790 * period), 0.8, 1e-9);
    EXPECT_EQ(word_at(*run, "regime", 790 * period), "airborne");
    EXPECT_THAT(motion_faults(*run), IsEmpty());
}

TEST(DroppedSphere, WithRestitutionOneAndNoHeightJustRolls) {
    EXPECT_THAT(event_names(run_of("sphere", "restitution=1")->events()), ElementsAre("slip", "roll"));
}

TEST(DroppedSphere, GetsAKickOfAtMostMuTimesTheBlowWhichNeverReversesTheSlip) {
    const double fall = std::sqrt(2 * 0.7 / 9.81);
    for (const double mu : {0.0, 0.05, 0.9}) {
        const auto run =
            run_of("sphere", "height=0.7 restitution=0.6 radius=0.1 spin=40 spin_theta=90 spin_phi=90 v0x=0 v0y=0 mu=" +
                                 exact(mu));
        const double kick = std::min(mu * 1.6 * 9.81 * fall, 4 / 3.5);
        EXPECT_EQ(number_at(*run, "wy", 0.99 * fall), 40);
        EXPECT_NEAR(number_at(*run, "vx", 1.1 * fall), kick, 1e-12);
        EXPECT_NEAR(number_at(*run, "wy", 1.1 * fall), 40 - 2.5 * kick / 0.1, 1e-11);
    }
}

// Friction has no torque about the touching point, so on a slope only gravity changes β v + r ω × n.
TEST(TiltedSphere, BouncingSlippingOrRollingOnlyGravityChangesItsMomentumAboutTheContact) {
    for (const std::string drop : {"height=0", "height=0.4 restitution=0.7"}) {
        const auto run = run_of("sphere", "tilt=14 mu=0.2 radius=0.1 v0x=-2 " + drop, 6);
        const auto momentum = [&](double t) -> Vector2 {
            return (2.5 * vector_at(*run, "v", t) + vector_at(*run, "w", t).cross(Vector3(0, 0, 0.1))).head<2>();
        };
        for (const double t : {0.2, 0.9, 6.0}) {
            EXPECT_LT((momentum(t) - momentum(0) - Vector2(2.5 * 9.81 * std::sin(14 * pi / 180) * t, 0)).norm(), 1e-10);
        }
        EXPECT_EQ(word_at(*run, "regime", 6), "rolling");
    }
}

// With u' = b − k u/|u|, the sum k|u| + b·u falls at the steady rate k² − |b|².
TEST(TiltedSphere, ASlipThatDiesWhileTurningEndsAtTheClosedFormTime) {
    const double b = 9.81 * std::sin(20 * pi / 180);
    for (const double mu : {0.11, 0.2, 0.5}) {
        const double k = mu * 9.81 * std::cos(20 * pi / 180) * 3.5;
        const auto run = run_of("sphere", "tilt=20 spin=0 v0x=-1.2 v0y=1.6 mu=" + exact(mu), 20);
        EXPECT_THAT(event_names(run->events()), ElementsAre("slip", "roll"));
        EXPECT_NEAR(outcome_number(*run, "roll_time") * (k * k - b * b) / (2 * k - 1.2 * b), 1, 1e-10);
    }
}

TEST(TiltedSphere, RollsExactlyOnItsThresholdAndSlipsJustBelowIt) {
    const double threshold = std::tan(25 * pi / 180) / 3.5;
    const std::string released = "tilt=25 spin=0 v0x=0 v0y=0 mu=";
    EXPECT_THAT(run_of("sphere", released + exact(threshold))->events(), IsEmpty());
    EXPECT_THAT(event_names(run_of("sphere", released + exact(threshold * (1 - 1e-9)))->events()), ElementsAre("slip"));
}

}  // namespace
}  // namespace spinlab::test
