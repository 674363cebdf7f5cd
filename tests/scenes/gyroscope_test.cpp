#include <gmock/gmock.h>

#include <boost/math/special_functions/ellint_1.hpp>
#include <numbers>

#include "scenes/language/text.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {
using std::numbers::pi;
using testing::IsEmpty;

constexpr double gyro_torque = 2.3 * 9.81 * 0.12;
constexpr double gyro_axial = 2.3 * 0.2 * 0.2 / 2;
constexpr double gyro_across = 2.3 * (0.12 * 0.12 + 0.2 * 0.2 / 4);

std::unique_ptr<Run> launched(double spin, double tilt, double precession, double duration = 4) {
    return run_of("gyroscope",
                  "mass=2.3 arm=0.12 radius=0.2 spin=" + exact(spin) + " tilt=" + exact(tilt) +
                      " precession=" + exact(precession),
                  duration);
}

// The slow and the fast root of I ω Ω − I_p Ω² cos θ = m g d.
TEST(Gyroscope, PrecessesSteadilyAtEitherRootOfItsQuadratic) {
    const double along = gyro_axial * 40;
    for (const double sign : {-1, 1}) {
        const double rate = (along + sign * std::sqrt(along * along - 2 * gyro_across * gyro_torque)) / gyro_across;
        const auto run = launched(40, 60, rate);
        const Vector3 axis(std::sqrt(0.75) * std::cos(4 * rate), std::sqrt(0.75) * std::sin(4 * rate), 0.5);
        EXPECT_LT((vector_at(*run, "axis_", 4) - axis).norm(), 1e-9);
        EXPECT_EQ(outcome_of(*run, "pattern"), Cell("steady"));
    }
}

// Let go level, energy and L_z put the bottom of the nod at 1 − z² = −λ z, with λ = (I ω)² / (2 I_p m g d).
TEST(Gyroscope, LetGoItDrawsCuspsAndDipsAsFarAsItsConservationLawsAllow) {
    const auto run = launched(40, 90, 0);
    const double lambda = std::pow(gyro_axial * 40, 2) / (2 * gyro_across * gyro_torque);
    const double period = outcome_number(*run, "nod_period");
    EXPECT_NEAR(number_at(*run, "axis_z", period / 2), (lambda - std::hypot(lambda, 2)) / 2, 1e-10);
    EXPECT_NEAR(number_at(*run, "axis_z", 7 * period), 0, 1e-10);
    EXPECT_EQ(outcome_of(*run, "pattern"), Cell("cusps"));
    EXPECT_EQ(outcome_of(*launched(40, 90, -1), "pattern"), Cell("loops"));
    EXPECT_EQ(outcome_of(*launched(40, 90, 0.5), "pattern"), Cell("waves"));
}

TEST(Gyroscope, WithNoSpinIsAPendulum) {
    const auto run = launched(0, 70, 0);
    const double quarter = boost::math::ellint_1(std::sin(55 * pi / 180)) * std::sqrt(gyro_across / gyro_torque);
    EXPECT_LT((vector_at(*run, "axis_", quarter) + Vector3::UnitZ()).norm(), 1e-10);
    EXPECT_LT((vector_at(*run, "axis_", 4 * quarter) - vector_at(*run, "axis_", 0)).norm(), 1e-10);
    EXPECT_EQ(outcome_of(*run, "pattern"), Cell("swings"));
    EXPECT_THAT(table_faults(*run), IsEmpty());
}

TEST(Gyroscope, WithNoSpinButALaunchIsASphericalPendulumThatPrecesses) {
    for (const char* spin : {"0", "1e-9"}) {
        EXPECT_NEAR(
            outcome_number(*run_of("gyroscope", std::string("tilt=120 precession=8 spin=") + spin), "mean_precession"),
            9.3476, 5e-5);
    }
}

TEST(Gyroscope, PassingCloseToTheVerticalIsNoCusp) {
    // With L_z = −I ω, the tip would pass through the lowest point.
    const double through = -gyro_axial * 2 * 1.5 / (gyro_across * 0.75);
    EXPECT_EQ(outcome_of(*launched(2, 60, through * (1 + 1e-5)), "pattern"), Cell("waves"));
    EXPECT_EQ(outcome_of(*launched(2, 60, through * (1 - 1e-5)), "pattern"), Cell("loops"));
}

// A small tilt grows at the rate √(m g d / I_p − (I ω / 2 I_p)²), so each thousandth of it adds the same time to a
// swoop.
TEST(Gyroscope, SwoopsAgainAndAgainOnTimeHoweverNearToUprightItStarts) {
    for (const double spin : {0.0, 5.0, -11.0}) {
        const double growth = std::sqrt(gyro_torque / gyro_across - std::pow(gyro_axial * spin / 2 / gyro_across, 2));
        const double period = outcome_number(*launched(spin, 1e-4, 0, 40), "nod_period");
        for (const int thousandths : {0, 1, 4}) {
            const auto run = launched(spin, 1e-4 * std::pow(1e-3, thousandths), 0, 100);
            const double expected = period + 2 * thousandths * std::log(1e3) / growth;
            EXPECT_EQ(run->early_stop(), "");
            EXPECT_NEAR(outcome_number(*run, "nod_period"), expected, 1e-9) << spin;
            const double falling = expected / 2 - 0.1;
            EXPECT_NEAR(number_at(*run, "axis_z", 2 * expected + falling), number_at(*run, "axis_z", falling), 1e-8)
                << spin;
        }
    }
}

TEST(Gyroscope, ExactlyUprightOrHangingStaysSoAtAnySpin) {
    for (const double spin : {0.0, 3.0, 150.0}) {
        for (const double tilt : {0.0, 180.0}) {
            const auto run = launched(spin, tilt, 2, 600);
            EXPECT_EQ(vector_at(*run, "axis_", 600), Vector3(0, 0, tilt == 0 ? 1 : -1));
            EXPECT_THAT(motion_faults(*run), IsEmpty());
            EXPECT_THAT(table_faults(*run), IsEmpty());
        }
    }
}

TEST(Gyroscope, SleepsOnlyAboveItsCriticalSpin) {
    const double critical = 2 * std::sqrt(gyro_across * gyro_torque) / gyro_axial;
    EXPECT_LT(outcome_number(*launched(1.1 * critical, 0.01, 0), "nod_depth"), 0.001);
    // From upright, it falls to cos(θ/2) = ω / ω_critical.
    EXPECT_NEAR(outcome_number(*launched(0.9 * critical, 0.01, 0, 8), "nod_depth"), 2 * std::acos(0.9), 0.001);
}

}  // namespace
}  // namespace spinlab::test
