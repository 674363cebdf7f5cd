#include <gmock/gmock.h>

#include <numbers>

#include "tests/support/recordings.hpp"

namespace spinlab::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

MadeColumn distance_at(double acceleration, double noise = 0.002) {
    return {"position (m)", [=](double t) { return acceleration * t * t / 2; }, noise};
}

/// A hollow ball on a slope of 15°.
MadeColumn hollow_ball(double noise = 0.002) { return distance_at(rolling_acceleration(15, 1.5), noise); }

FitRequest request_for(std::string_view settings, const std::vector<MadeColumn>& columns, std::vector<std::string> free,
                       std::uint64_t seed = 1, double end = 1, int rows = 30) {
    Random random(seed);
    const Settings guess = typed_settings(settings);
    FitRequest request{guess, recording_of(made_file(columns, end, rows, random), guess), std::move(free)};
    // These motions start at the first row. Those that do not are in fit_start_test.cpp.
    request.recording.time_zero_is_guessed = false;
    return request;
}

TEST(FitStatistics, BetaOnTheInclineFromAGuessThatSlips) {
    expect_honest_errors(1.5, [](std::uint64_t seed) {
        return request_for("incline angle=15 mu=0.15 beta=0.2", {hollow_ball()}, {"beta"}, seed);
    });
}

TEST(FitStatistics, MuOfTheSphereFromAGuessThatRollsAtOnce) {
    const MadeColumn velocity{"vx (m/s)", [](double t) { return std::max(3 - 0.2 * lab_g * t, 3 * 5.0 / 7); }, 0.02};
    expect_honest_errors(0.2, [&](std::uint64_t seed) {
        return request_for("sphere v0x=3 v0y=0 spin=0 mu=20", {velocity}, {"mu"}, seed);
    });
}

TEST(FitStatistics, PulleyMassFromTwoMatchesOfUnlikeNoise) {
    const double a = lab_g * (0.11 - 0.1) / (0.11 + 0.1 + 0.08 / 2);
    const MadeColumn velocity{"velocity (m/s)", [=](double t) { return a * t; }, 0.05};
    expect_honest_errors(0.08, [&](std::uint64_t seed) {
        return request_for("atwood m1=0.11 m2=0.1 pulley_mass=10", {distance_at(a, 0.001), velocity}, {"pulley_mass"},
                           seed);
    });
}

TEST(FitStatistics, AZeroThatIsOneReadingCountsInTheError) {
    MadeColumn shifted = hollow_ball();
    shifted.value = [from_zero = shifted.value](double t) { return 0.8 - from_zero(t); };
    expect_honest_errors(
        1.5, [&](std::uint64_t seed) { return request_for("incline angle=15 beta=4", {shifted}, {"beta"}, seed); });
}

TEST(Fit, ExactDataGiveTheExactValueAndNoWarning) {
    const FitResult result = fit(request_for("incline angle=15 beta=400", {hollow_ball(0)}, {"beta"}));
    EXPECT_NEAR(result.estimates[0].value, 1.5, 1e-7);
    EXPECT_EQ(result.settings["beta"], result.estimates[0].value);
    EXPECT_THAT(result.warnings, IsEmpty());
}

TEST(Fit, FindsTheReleaseAndTheZeroInTheFilesOwnUnits) {
    const MadeColumn reading{"position (cm)",
                             [](double t) { return 90 - 100 * hollow_ball().value(std::max(t - 2, 0.0)); }, 0.2};
    FitRequest request = request_for("incline angle=15 beta=4", {reading}, {"beta"}, 1, 3, 90);
    request.free_time_zero = request.free_zeros = true;
    const FitResult result = fit(request);
    expect_finds(result.estimates[0], 1.5);
    expect_finds(result.estimates[1], 2);
    expect_finds(result.estimates[2], 90);
    EXPECT_EQ(result.recording.time_zero, result.estimates[1].value);
    EXPECT_EQ(result.recording.matches[0].zero, result.estimates[2].value);
    EXPECT_NEAR(result.residuals[0], 0.002, 0.0005);
    EXPECT_THAT(result.warnings, IsEmpty());
}

TEST(Fit, TheRunIsMadeLongEnoughAndManyPointsAllCount) {
    FitRequest request = request_for("incline angle=15 beta=4", {hollow_ball()}, {"beta"}, 1, 1, 40'000);
    request.settings.duration = 0.1;
    const FitResult result = fit(request);
    expect_finds(result.estimates[0], 1.5);
    // s = a t² / 2 gives σ_a = σ √(20 / n), and da/dβ = a / (β (1 + β)).
    const double error = 0.002 * std::sqrt(20 / 40e3) * 1.5 * 2.5 / rolling_acceleration(15, 1.5);
    EXPECT_NEAR(result.estimates[0].standard_error.value_or(0), error, error / 20);
    EXPECT_NEAR(result.residuals[0], 0.002, 0.00005);
    EXPECT_EQ(result.settings.duration, 1);
    EXPECT_THAT(result.warnings, IsEmpty());
}

TEST(Fit, LeavesThePlateauOfRollingForABodyThatSlips) {
    const double a = lab_g * (0.5 - 0.05 * std::sqrt(0.75));
    const FitResult result = fit(request_for("incline angle=30 mu=2", {distance_at(a)}, {"mu"}));
    expect_finds(result.estimates[0], 0.05);
    EXPECT_THAT(result.warnings, IsEmpty());
}

TEST(FitWarns, OfMassOnAnIncline) {
    const FitResult result = fit(request_for("incline angle=15 beta=4 mass=2", {hollow_ball()}, {"mass", "beta"}));
    EXPECT_THAT(result.warnings, ElementsAre(HasSubstr("cannot determine mass")));
    EXPECT_EQ(result.estimates[0].value, 2);
    EXPECT_FALSE(result.estimates[0].standard_error);
    expect_finds(result.estimates[1], 1.5);
}

TEST(FitWarns, OfMuOfABodyThatNeverSlipsWhicheverWayTheNoiseFalls) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const FitResult result = fit(request_for("incline angle=15", {hollow_ball()}, {"mu"}, seed));
        EXPECT_THAT(result.warnings, ElementsAre(HasSubstr("cannot determine mu"))) << seed;
        EXPECT_FALSE(result.estimates[0].standard_error) << seed;
    }
}

TEST(FitWarns, OfATradeUnlessAnotherMatchBreaksIt) {
    const FitResult traded = fit(request_for("incline angle=20 beta=3", {hollow_ball()}, {"angle", "beta"}));
    EXPECT_THAT(traded.warnings, ElementsAre(HasSubstr("angle and beta trade off")));
    EXPECT_FALSE(traded.estimates[0].standard_error || traded.estimates[1].standard_error);
    EXPECT_NEAR(rolling_acceleration(traded.settings["angle"], traded.settings["beta"]), rolling_acceleration(15, 1.5),
                0.01);

    MadeColumn ball = hollow_ball();
    ball.heading = "custom_s (m)";
    MadeColumn block = distance_at(2 * rolling_acceleration(15, 1));
    block.heading = "block_s (m)";
    FitRequest both = request_for("incline angle=20 beta=3", {ball, block}, {"angle", "beta"});
    both.recording.matches.push_back({"block_s", {2}, "m"});
    const FitResult parted = fit(both);
    expect_finds(parted.estimates[0], 15);
    expect_finds(parted.estimates[1], 1.5);
    EXPECT_THAT(parted.warnings, IsEmpty());
}

TEST(FitWarns, OfANearTradeInAShortLateStretch) {
    FitRequest request = request_for("incline angle=15", {hollow_ball(0.0005)}, {"beta", "v0"}, 1, 1, 100);
    EXPECT_THAT(fit(request).warnings, IsEmpty());
    request.recording.stretch.low = 0.8;
    EXPECT_THAT(fit(request).warnings, ElementsAre(HasSubstr("beta and v0 nearly trade off")));
}

TEST(FitWarns, OfASecondSolution) {
    // A slipping body spins up at β μ g cos θ / r, so a steep slope spins it as slowly as a gentle one.
    const MadeColumn spin{"omega (rad/s)", [](double t) { return rolling_acceleration(15, 1.5) / 0.17 * t; }, 0.05};
    EXPECT_THAT(fit(request_for("incline angle=10 length=10", {spin}, {"angle"})).warnings,
                ElementsAre(HasSubstr("Another solution")));
}

TEST(FitWarns, OfALimitAndOfTheScenesOwnRule) {
    const FitResult fast =
        fit(request_for("incline angle=14 rolling_resistance=0.1", {hollow_ball()}, {"rolling_resistance"}));
    EXPECT_EQ(fast.estimates[0].value, 0);
    EXPECT_THAT(fast.warnings, Contains(HasSubstr("rolling_resistance ends on its limit")));

    const MadeColumn velocity{"vx (m/s)", [](double t) { return 3 - 0.2 * lab_g * t; }, 0.01};
    FitRequest held = request_for("sphere v0x=3 v0y=0 spin=0 mu=0.1 mu_s=0.15", {velocity}, {"mu"}, 1, 0.4);
    EXPECT_EQ(fit(held).estimates[0].value, 0.15);
    EXPECT_THAT(fit(held).warnings, Contains(HasSubstr("mu ends on its limit")));
    held.free.emplace_back("mu_s");
    expect_finds(fit(held).estimates[0], 0.2);
}

TEST(FitWarns, OfAPatternOnACurvedTrackEvenInTenPoints) {
    const MadeColumn cycloid{"position (m)", [](double t) { return 0.4 * (1 - std::cos(2 * t)); }, 0.001};
    for (const int rows : {10, 100}) {
        EXPECT_THAT(fit(request_for("incline angle=15", {cycloid}, {"beta"}, 1, 1, rows)).warnings,
                    ElementsAre(HasSubstr("pattern")));
    }
}

TEST(FitWarns, OfCentimetresThatAreTakenForMetres) {
    const FitResult result = fit(request_for("incline angle=15", {distance_at(150, 0.2)}, {"beta"}));
    EXPECT_THAT(result.warnings, Contains(HasSubstr("Is their unit right?")));
}

// A spool rolls at F (cos θ − k) / (m (1 + 1/β)), so cos θ and 2 k − cos θ give mirror images.
TEST(FitWarns, OfAMirrorImageThatFitsUnlessTheDirectionIsChosen) {
    const double cosine = std::cos(80 * std::numbers::pi / 180);
    for (const double noise : {0.0, 0.002}) {
        FitRequest request = request_for("spool", {distance_at(2 * (cosine - 0.5) / 1.5, noise)}, {"pull_angle"});
        const FitResult open = fit(request);
        EXPECT_NEAR(open.estimates[0].value, 80, 1e-6 + 100 * noise);
        EXPECT_THAT(open.warnings, ElementsAre(testing::AllOf(HasSubstr("reversed"), HasSubstr("pull_angle = 34."))));

        request.recording.matches[0].choose_direction(true);
        const FitResult chosen = fit(request);
        EXPECT_NEAR(chosen.estimates[0].value, std::acos(1 - cosine) * 180 / std::numbers::pi, 1e-6 + 200 * noise);
        EXPECT_THAT(chosen.warnings, IsEmpty());
    }
}

TEST(FitWarns, OfAMirrorImageWhenTheGuessGoesTheOtherWay) {
    const FitResult atwood = fit(request_for("atwood", {distance_at(lab_g * (1.5 - 2) / (1.5 + 2 + 5), 0)}, {"m1"}));
    EXPECT_NEAR(atwood.estimates[0].value, 1.5, 1e-6);
    EXPECT_THAT(atwood.warnings, ElementsAre(HasSubstr("m1 = 2.56")));

    const auto tipping = run(typed_settings("seesaw m1=20"));
    const MadeColumn angle{"Angle (rad)", [&](double t) { return std::get<double>(tipping->row(t)[1]); }};
    const FitResult seesaw = fit(request_for("seesaw", {angle}, {"m1"}, 1, 0.8));
    EXPECT_NEAR(seesaw.estimates[0].value, 20, 1e-5);
    EXPECT_THAT(seesaw.warnings, ElementsAre(HasSubstr("Both readings")));
}

TEST(Fit, TurnsRoundDataThatFitOnlyThatWayThoughTheyAreNamedAsTheScenes) {
    const MadeColumn leftward{"x (m)", [](double t) { return -(1 - 0.5) / 1.5 * 3 * t * t / 2; }, 0.001};
    const FitResult result = fit(request_for("spool pull_angle=0", {leftward}, {"force"}));
    expect_finds(result.estimates[0], 3);
    EXPECT_TRUE(result.recording.matches[0].reversed);
    EXPECT_THAT(result.warnings, IsEmpty());
}

TEST(FitWarns, OfAUnitThatTheFileDoesNotName) {
    const MadeColumn centimetres{"position", [](double t) { return 100 * hollow_ball().value(t); }, 0.2};
    FitRequest request = request_for("incline angle=15", {centimetres}, {"beta"});
    EXPECT_THAT(fit(request).notes, ElementsAre(HasSubstr("taken to be cm"), HasSubstr("really in pixels")));
    request.recording.matches[0].unit = "m";
    const FitResult found = fit(request);
    expect_finds(found.estimates[0], 1.5);
    EXPECT_THAT(found.warnings, ElementsAre(HasSubstr("in cm")));

    // A tenth of the acceleration is that of a slope of 1.5°.
    request.free = {"angle"};
    request.settings.set("beta", 1.5);
    EXPECT_THAT(fit(request).warnings, ElementsAre(HasSubstr("in cm"), HasSubstr("in mm, they give angle = 1.48")));
    request.recording.matches[0].choose_unit("cm");
    EXPECT_THAT(fit(request).warnings, IsEmpty());
}

TEST(FitWarns, OfAModelThatEndsEarlyAndStillFindsTheValue) {
    const FitResult lane = fit(request_for("incline angle=15 beta=4 length=0.3", {hollow_ball()}, {"beta"}));
    expect_finds(lane.estimates[0], 1.5);
    EXPECT_THAT(lane.warnings, ElementsAre(HasSubstr("custom_s ends")));
    const FitResult weight =
        fit(request_for("atwood drop=0.2 pulley_mass=1", {distance_at(lab_g / 10)}, {"pulley_mass"}));
    expect_finds(weight.estimates[0], 10);
    EXPECT_THAT(weight.warnings, ElementsAre(HasSubstr("s ends")));
}

TEST(Fit, RefusesWhatItCannotTryAndCanBeCancelled) {
    const FitRequest good = request_for("incline", {hollow_ball()}, {"beta", "v0"});
    const auto expect_refusal = [&](const char* cause, const std::function<void(FitRequest&)>& spoil) {
        FitRequest request = good;
        spoil(request);
        EXPECT_THAT([&] { std::ignore = fit(request); }, testing::ThrowsMessage<InputError>(HasSubstr(cause)));
    };
    expect_refusal("nothing is free", [](FitRequest& request) { request.free.clear(); });
    expect_refusal("is matched", [](FitRequest& request) { request.recording.matches.clear(); });
    expect_refusal("too few points", [](FitRequest& request) { request.recording.stretch.high = 0.05; });
    expect_refusal("no points", [](FitRequest& request) { request.recording.stretch = {5, 6}; });
    expect_refusal("at most 3600 s", [](FitRequest& request) { request.recording.time_zero = -1e4; });
    expect_refusal("cannot be fitted",
                   [](FitRequest& request) { request.recording.matches[0].column = "ring_regime"; });
    EXPECT_THROW(std::ignore = fit(good, [](double) { throw Cancelled(); }), Cancelled);
}

}  // namespace
}  // namespace spinlab::test
