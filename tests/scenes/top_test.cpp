#include <gmock/gmock.h>

#include <numbers>

#include "app/lessons/typed/typed_settings.hpp"
#include "scenes/language/text.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {
using std::numbers::pi;
using testing::HasSubstr;

/// For the moments (3, 5, 4), with L = 12 tilted by θ from z toward y. Jacobi's solution has ω_z ∝ sn(λ t, k), where
/// λ² = (I_y − I_z)(L² − 2 E I_x) / (I_x I_y I_z) and k² = (I_z − I_x)(2 E I_y − L²) / ((I_y − I_z)(L² − 2 E I_x)).
/// It starts at its crest, so it changes sign at odd multiples of K(k)/λ. Here 1 − k² = 8 sin²θ / (5 + 3 sin²θ), and K
/// is π/2 over the arithmetic-geometric mean of 1 and √(1 − k²), which keeps its digits however small θ is.
double first_flip_at(double tilt) {
    const double sine = std::sin(tilt * pi / 180);
    std::pair means(1.0, sine * std::sqrt(8 / (5 + 3 * sine * sine)));
    for (int i = 0; i < 30; ++i) means = {(means.first + means.second) / 2, std::sqrt(means.first * means.second)};
    return pi / 2 / means.first / std::sqrt(0.6 + 0.36 * sine * sine);
}

std::unique_ptr<Run> tumbler(double tilt, double duration) {
    return run_of("top", "ix=3 iy=5 iz=4 lx=0 ly=0 lz=12 tilt=" + exact(tilt), duration);
}

TEST(Top, KeepsEnergyAndMomentumOverAHundredFlips) {
    const auto motion = tumbler(5.4, 200 * first_flip_at(5.4));
    EXPECT_EQ(outcome_number(*motion, "flips"), 100);
    const double energy = number_at(*motion, "rotational", 0);
    for (int i = 1; i <= 307; ++i) {
        const double t = motion->end() * i / 307;
        EXPECT_NEAR(number_at(*motion, "rotational", t) / energy, 1, 1e-9);
        EXPECT_LT((vector_at(*motion, "l", t) / 12 - Vector3::UnitZ()).norm(), 1e-9);
    }
}

TEST(Top, FlipsAtThePeriodOfTheEllipticIntegral) {
    for (const double tilt : {1.0, 5.4, 40.0}) {
        const double first = first_flip_at(tilt);
        const auto motion = tumbler(tilt, 20 * first);
        EXPECT_NEAR(outcome_number(*motion, "first_flip") / first, 1, 1e-9) << tilt;
        EXPECT_EQ(outcome_number(*motion, "flips"), 10) << tilt;
        EXPECT_NEAR(number_at(*motion, "tip_z", 19 * first), 0, 1e-7) << tilt;
    }
}

TEST(Top, FlipsBackOnTimeHoweverNearItStartsToItsMiddleAxis) {
    EXPECT_NEAR(3 * first_flip_at(1e-6), 73.65, 0.01);
    EXPECT_NEAR(3 * first_flip_at(1e-9), 100.40, 0.01);
    for (const double tilt : {0.1, 1e-3, 1e-6, 1e-9, 1e-30, 1e-100}) {
        const double first = first_flip_at(tilt);
        const auto motion = tumbler(tilt, 8 * first);
        EXPECT_EQ(motion->early_stop(), "") << tilt;
        EXPECT_EQ(outcome_number(*motion, "flips"), 4) << tilt;
        for (const int odd : {1, 3, 7}) EXPECT_NEAR(number_at(*motion, "tip_z", odd * first), 0, 1e-9 * first) << tilt;
    }
}

// With these moments, equal L_x and L_z lie on the separatrix.
TEST(Top, OnTheSeparatrixCreepsTowardItsMiddleAxisAndSaysWhenItsDigitsRunOut) {
    const std::string launch = "ix=3 iy=4 iz=6 tilt=0 lx=5 lz=5";
    EXPECT_NEAR(std::abs(number_at(*run_of("top", launch, 600), "body_wy", 600)), std::sqrt(50.0) / 4, 1e-10);
    const auto endless = run_of("top", launch, 3600);
    EXPECT_THAT(endless->early_stop(), HasSubstr("usual accuracy"));
    EXPECT_EQ(outcome_number(*endless, "flips"), 0);
}

TEST(Top, ItsOutcomesWatchTheAxisThatItIsSpunAbout) {
    EXPECT_EQ(outcome_of(*run_of("top", "tilt=85"), "motion"), Cell("steady"));
    EXPECT_EQ(outcome_of(*run_of("top", "iy=4 iz=5 tilt=85"), "motion"), Cell("tumbling"));
    EXPECT_EQ(outcome_number(*run_of("top", "ix=4 iy=3 iz=5 tilt=0 lx=12 lz=0.1", 100), "flips"), 7);
}

TEST(Top, ExactlyOnItsMiddleAxisStaysThere) {
    for (const char* launch : {"iy=4 iz=5 tilt=90", "iy=4 iz=5 tilt=-270", "tilt=180", "tilt=45 ly=-12"}) {
        EXPECT_EQ(outcome_number(*run_of("top", launch, 200), "flips"), 0) << launch;
    }
}

TEST(Top, OnlySpinAboutTheMiddleMomentTumbles) {
    for (const auto& [moments, word] : {std::pair("ix=3 iy=4 iz=5", "steady"),
                                        {"ix=3 iy=5 iz=4", "tumbling"},
                                        {"ix=5 iy=4 iz=3", "steady"},
                                        {"ix=17 iy=97 iz=82", "tumbling"},
                                        {"ix=17 iy=82 iz=97", "steady"},
                                        {"ix=97 iy=82 iz=17", "steady"},
                                        {"ix=3 iy=5 iz=4 tilt=0", "steady"}}) {
        EXPECT_EQ(outcome_of(*run_of("top", moments, 600), "motion"), Cell(word)) << moments;
    }
}

TEST(Top, ASymmetricBodysAxisCirclesTheMomentumAtLOverI) {
    const auto motion = run_of("top", "ix=2 iy=2 iz=3 lz=5 tilt=30", 20);
    for (const double t : {0.7, 20.0}) {
        const Vector3 tip(std::sin(2.5 * t) / 2, -std::cos(2.5 * t) / 2, std::sqrt(0.75));
        EXPECT_LT((vector_at(*motion, "tip_", t) - tip).norm(), 1e-10);
    }
}

TEST(Top, TheQuaternionNeedsTwoTurnsAndNeverJumps) {
    Settings settings = settings_of("top", "ix=1 iy=1 iz=1 tilt=0", 4);
    settings.set("lz", 2 * pi);
    const auto motion = run(settings);
    for (int i = 0; i <= 64; ++i) {
        const double t = i / 16.0;
        EXPECT_NEAR(number_at(*motion, "qw", t), std::cos(pi * t), 1e-11);
        EXPECT_NEAR(number_at(*motion, "qz", t), std::sin(pi * t), 1e-11);
    }
}

TEST(Top, AWobbleThatStartsSmallButSwingsWideIsNotCalledSmall) {
    EXPECT_THAT(run_of("top", "ix=10 iy=7 iz=5.85 tilt=7 lx=11 lz=19")->theory().at(0).failed_premise,
                HasSubstr("not small"));
    EXPECT_EQ(run_of("top", "ix=3 iy=4 iz=5")->theory().at(0).failed_premise, "");
}

TEST(Top, WithNoMomentumStaysAsItIs) {
    const auto motion = run_of("top", "lz=0", 3600);
    EXPECT_EQ((vector_at(*motion, "tip_", 3600) - vector_at(*motion, "tip_", 0)).norm(), 0);
    EXPECT_EQ(outcome_of(*motion, "first_flip"), Cell());
}

TEST(Top, RefusesMomentsThatNoBodyHasButNotAFlatPlate) {
    for (const char* moments : {"ix=1 iy=2 iz=4", "ix=4 iy=1 iz=2", "ix=2 iy=3.000001 iz=1"}) {
        EXPECT_THAT(refusal_of("top", moments), HasSubstr("no body has one moment larger than the other two together"));
    }
    for (const char* plate : {"ix=1 iy=2 iz=3", "ix=0.1 iy=0.7 iz=0.8", "ix=0.3 iy=0.1 iz=0.2"}) {
        EXPECT_EQ(refusal_of("top", plate), "");
    }
}

TEST(Top, ASliderStopsAtTheFlatPlate) {
    const Settings start = settings_of("top", "ix=3 iy=5 iz=4");
    EXPECT_EQ(moved_toward(start, "iz", 10)["iz"], 8);
    EXPECT_EQ(moved_toward(start, "iz", 0.5)["iz"], 2);
}

}  // namespace
}  // namespace spinlab::test
