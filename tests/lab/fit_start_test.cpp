// Fits of recordings as students make them: nobody knows when the motion began, and the first guess is poor.

#include <gmock/gmock.h>

#include <numbers>

#include "app/lab/fit/acceleration.hpp"
#include "app/lab/fit/fit_text.hpp"
#include "app/lab/models/lab_models.hpp"
#include "app/lessons/lesson.hpp"
#include "tests/support/lab_motions.hpp"
#include "tests/support/recordings.hpp"

namespace spinlab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Estimate& found_in(const FitResult& result, std::string_view name) {
    const auto found = std::ranges::find(result.further, name, &Estimate::name);
    if (found == result.further.end()) throw std::runtime_error("nothing was found for " + std::string(name));
    return *found;
}

std::string filmed_wave(const std::function<LabState(double)>& ball, Random& random, double up = 1) {
    const double release = random.between(-0.03, 0.2);
    const auto x = [=](double t) { return ball(t - release)[0]; };
    const auto y = [=](double t) { return up * (0.3 * std::cos(2.5 * x(t)) - 0.1 * x(t)); };
    return made_file({{"x (m)", x, 0.001}, {"y (m)", y, 0.001}}, 1.4, 60, random);
}

std::string tossed_phone(const std::function<LabState(double)>& spin, Random& random) {
    const auto axis = [&, early = random.between(0, 1)](int i) {
        return [=](double t) { return spin(t + early).at(i); };
    };
    return made_file({{"Gyroscope x (rad/s)", axis(0), 0.1},
                      {"Gyroscope y (rad/s)", axis(1), 0.1},
                      {"Gyroscope z (rad/s)", axis(2), 0.1}},
                     0.88, 45, random);
}

TEST(UnknownStart, BetaOnTheIncline) {
    expect_honest_errors(1.5, [](std::uint64_t seed) {
        Random random(seed);
        const Curve place =
            from_rest(rolling_acceleration(15, 1.5), random.between(-0.05, 0.4), seed % 2 == 0 ? 0 : 0.3);
        return student_request("incline angle=15 beta=40", made_file({{"x (m)", place, 0.002}}, 1.5, 46, random),
                               {"beta"});
    });
}

TEST(UnknownStart, TheFlywheelsMassWithADropLongerThanTheDefault) {
    expect_honest_errors(0.12, [](std::uint64_t seed) {
        Random random(seed);
        const Curve angle = from_rest(lab_g / 0.024 / (1 + 0.12 * 2 / 0.05), random.between(-0.05, 0.3));
        return student_request("flywheel mass=0.05 wheel_radius=0.048",
                               made_file({{"Angle (rad)", angle, 0.05}}, 1.5, 31, random), {"wheel_mass"});
    });
}

TEST(UnknownStart, TheMomentsOfATossedPhone) {
    expect_honest_errors(0.81, [spin = tumbling_phone()](std::uint64_t seed) {
        Random random(seed);
        return student_request("top", tossed_phone(spin, random), {"iy", "iz"});
    });
}

TEST(UnknownStart, TheAccelerationWithNoModel) {
    int within = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Random random(seed);
        const double release = random.between(-0.2, 0.5);
        const MadeColumn place{"x (m)", from_rest(2, release), 0.002};
        const MadeColumn speed{"v (m/s)", [=](double t) { return 2 * std::max(t - release, 0.0); }, 0.02};
        const Estimate found =
            accelerations_in(
                recording_of(made_file({seed % 2 == 0 ? place : speed}, 1.5, 46, random), typed_settings("incline")))
                .at(0);
        within += std::abs(found.value - 2) < found.standard_error.value_or(0) ? 1 : 0;
    }
    EXPECT_NEAR(within, 136, 18);
}

TEST(UnknownStart, AReleaseFiveMillisecondsLateIsFound) {
    Random random(1);
    const std::string file =
        made_file({{"x (m)", from_rest(rolling_acceleration(15, 1.5), 0.005), 0.002}}, 1.5, 46, random);
    FitRequest request = student_request("incline angle=15", file, {"beta"});
    expect_finds(fit(request).estimates[0], 1.5);
    expect_finds(found_in(fit(request), "time_zero"), 0.005);
    request.recording.time_zero_is_guessed = false;
    EXPECT_EQ(fit(request).recording.time_zero, 0);
}

TEST(FilmedTrack, GivesTheLossesAndIsSavedWithItsShapeWhicheverWayYCounts) {
    for (const double up : {1, -1}) {
        Random random(1);
        const FitResult result =
            fit(student_request("curved_track", filmed_wave(ball_on_wave(), random, up), {"beta", "c"}));
        expect_finds(result.estimates[0], 1.5);
        expect_finds(result.estimates[1], 0.01);
        EXPECT_THAT(error_shares_of(result.estimates[0]), HasSubstr("the track's shape"));
        Lesson lesson(result.settings);
        lesson.recording = result.recording;
        const Lesson again = parse_lesson(lesson_text(lesson), "a");
        EXPECT_NEAR(fit({again.settings, again.recording.value_or(Recording()), {"beta", "c"}}).estimates[0].value,
                    result.estimates[0].value, 1e-4);
    }
}

TEST(FilmedTrack, ALoopIsRefused) {
    Random random(1);
    const std::string file = made_file(
        {{"x", [](double t) { return std::sin(t); }}, {"y", [](double t) { return std::cos(t); }}}, 6, 60, random);
    EXPECT_THAT([&] { std::ignore = fit(student_request("curved_track", file, {"beta"})); },
                testing::ThrowsMessage<InputError>(HasSubstr("one height for each x")));
}

TEST(LabModels, APendulumIsFoundFromAnyPointOfManySwings) {
    const auto swing = swinging_bob(0.37, 0.1, 0.3, 22);
    for (const double release : {2.0, -0.4, -0.9}) {
        Random random(1);
        const MadeColumn angle{"Angle (rad)", [&](double t) { return 1 + swing(t - release)[0]; }, 0.004};
        const FitResult bob = fit(student_request("pendulum", made_file({angle}, 20, 400, random), {"L", "b"}));
        expect_finds(bob.estimates[0], 0.37);
        expect_finds(bob.estimates[1], 0.1);
        EXPECT_THAT(bob.warnings, IsEmpty());
    }
    Random random(1);
    const MadeColumn spin{"Gyroscope z (rad/s)", [&](double t) { return swing(t + 0.3)[1]; }, 0.02};
    // It swings as a string of the length (I + m d²) / (m d).
    expect_finds(
        fit(student_request("swinging_body m=0.5 d=0.25", made_file({spin}, 8, 200, random), {"I", "b"})).estimates[0],
        0.5 * 0.25 * (0.37 - 0.25));
}

TEST(LabModels, ABallThatIsPushedRollsFromTheStart) {
    for (const double launch : {0.6, -1.5}) {
        Random random(1);
        const MadeColumn place{"x (m)",
                               [=](double t) { return launch * t + rolling_acceleration(10, 2.5) * t * t / 2; }, 0.001};
        FitRequest request = student_request("incline angle=10", made_file({place}, 2, 61, random), {"beta", "v0"});
        const FitResult result = fit(request);
        expect_finds(result.estimates[0], 2.5);
        expect_finds(result.estimates[1], launch);
        request.free = {"beta"};
        if (launch < 0) {
            EXPECT_THAT(fit(request).warnings, testing::Contains(HasSubstr("start in full motion")));
        }
    }
}

TEST(LabModels, SmallBodiesAreFoundFromTheDefaults) {
    Random random(1);
    const MadeColumn wrapped{
        "angle", [](double t) { return std::round(std::fmod((12 * t - t * t / 2) * 180 / std::numbers::pi, 360)); }};
    const FitResult spinner = fit(student_request("spin_down I=2e-5", made_file({wrapped}, 10, 301, random), {"tau"}));
    expect_finds(spinner.estimates[0], 2e-5);
    EXPECT_THAT(spinner.notes, testing::Contains(HasSubstr("starts again after each turn")));
    EXPECT_THAT(spinner.warnings, IsEmpty());
    expect_finds(fit(student_request("top ix=3e-4", tossed_phone(tumbling_phone(), random), {"iy", "iz"})).estimates[0],
                 0.81e-4);
}

TEST(LabModels, FramesAreNoSeconds) {
    std::string file = "frame,x (m)";
    for (int frame = 0; frame < 60; ++frame)
        file += "\n" + std::to_string(frame) + "," + std::to_string(from_rest(1, 0)(frame / 60.0));
    Recording recording = recording_of(file, typed_settings("incline"));
    EXPECT_THAT(assumptions_in(recording), ElementsAre(HasSubstr("counts frames")));
    recording.choose_time_unit(unit_meant("60fps", "s").value_or(""));
    EXPECT_NEAR(accelerations_in(recording).at(0).value, 1, 1e-4);
}

TEST(LabModels, ACartGivesItsFriction) {
    Random random(1);
    const std::string file =
        made_file({{"Position (m)", from_rest(lab_g * (0.03 - 0.01 * 0.4) / 0.43, 0.3, 0.2), 0.001}}, 2, 41, random);
    const FitResult result = fit(student_request("cart m1=0.4 m2=0.03", file, {"mu"}));
    expect_finds(result.estimates[0], 0.01);
    EXPECT_THAT(result.warnings, IsEmpty());
}

TEST(LabModels, ThoseThatSuitARecordingAreOffered) {
    const auto first_for = [](const std::vector<MadeColumn>& columns) {
        Random random(1);
        return models_for(recording_of(made_file(columns, 3, 90, random), typed_settings("sphere"))).at(0)->scene;
    };
    const Curve swing = [](double t) { return std::cos(5 * t); };
    EXPECT_EQ(first_for({{"x", from_rest(1, 0.5), 0.002}}), "incline");
    EXPECT_EQ(first_for({{"x", from_rest(1, 0), 0.002}, {"y", from_rest(-0.3, 0), 0.002}}), "incline");
    EXPECT_EQ(first_for({{"x", from_rest(1, 0), 0.002}, {"y", [](double t) { return -t; }, 0.002}}), "curved_track");
    EXPECT_EQ(first_for({{"x", swing, 0.01}}), "pendulum");
    EXPECT_EQ(first_for({{"y", [](double t) { return std::abs(std::cos(4 * t)); }, 0.002}}), "sphere");
    EXPECT_EQ(first_for({{"Angle", from_rest(1, 1), 0.002}}), "rolling_wheel");
    EXPECT_EQ(first_for({{"Angle", [](double t) { return 4 * t - t * t / 2; }, 0.002}}), "spin_down");
    EXPECT_EQ(first_for({{"Spin", [](double t) { return t - 40; }, 0.02}}), "spin_down");
    EXPECT_EQ(first_for({{"Angle", swing, 0.01}}), "swinging_body");
    EXPECT_EQ(first_for({{"Gyroscope x", swing, 0.01}, {"Gyroscope y", [](double t) { return std::sin(5 * t); }}}),
              "top");
}

TEST(Outliers, AreNamedWithoutOtherBlameAndCanBeLeftOut) {
    for (const std::vector<std::size_t>& rows : {std::vector<std::size_t>{15}, {30}, {7, 20, 21}}) {
        const auto place = [&, truth = from_rest(rolling_acceleration(15, 1.5), 0)](double t) {
            return std::ranges::count(rows, std::lround(30 * t)) > 0 ? 0 : truth(t);
        };
        Random random(1);
        FitRequest request =
            student_request("incline angle=15", made_file({{"x (m)", place, 0.002}}, 1, 31, random), {"beta"});
        const FitResult spoilt = fit(request);
        EXPECT_EQ(spoilt.outliers, rows);
        EXPECT_THAT(spoilt.warnings, testing::Contains(HasSubstr("line " + std::to_string(rows[0] + 2))));
        EXPECT_THAT(spoilt.warnings, testing::Not(testing::Contains(HasSubstr("pattern"))));
        request.recording.left_out = rows;
        expect_finds(fit(request).estimates[0], 1.5);
        EXPECT_THAT(fit(request).warnings, IsEmpty());
    }
}

// With a = g sin θ β / (1 + β), dβ = −β (1 + β) cot θ dθ. And I = m r² / β.
TEST(ErrorShares, FollowFromWhatTheStudentMeasured) {
    Random random(1);
    const std::string file = made_file({{"x (m)", from_rest(rolling_acceleration(15, 1.5), 0.1), 1e-5}}, 1, 31, random);
    FitRequest request = student_request("incline angle=15 mass=0.2 radius=0.03", file, {"beta"});
    request.recording.errors = {{"angle", 0.1}, {"mass", 0.002}, {"radius", 0.0003}};
    const FitResult result = fit(request);
    const double of_beta = 1.5 * 2.5 / std::tan(15 * std::numbers::pi / 180) * 0.1 * std::numbers::pi / 180;
    ASSERT_EQ(result.estimates[0].shares.size(), 2);
    EXPECT_EQ(result.estimates[0].shares[1].source, "angle");
    EXPECT_NEAR(result.estimates[0].shares[1].size, of_beta, of_beta / 100);
    const Estimate& inertia = found_in(result, "custom_inertia");
    EXPECT_NEAR(inertia.value, 0.2 * 0.03 * 0.03 / 1.5, 1e-7);
    EXPECT_NEAR(inertia.standard_error.value_or(0) / inertia.value, std::hypot(of_beta / 1.5, 0.01, 0.02), 3e-4);
    EXPECT_EQ(result.fixed.size() + 1, request.settings.topic().settings.size());
    EXPECT_THAT(result.notes, IsEmpty());
    EXPECT_THAT(fit(student_request("incline angle=15", file, {"beta"})).notes,
                ElementsAre(HasSubstr("set these too: radius, mass")));
}

TEST(FitText, AValueHasAsManyPlacesAsItsError) {
    const auto text = [](double value, double error, const char* unit) {
        return value_with_error({"", "", unit, value, error});
    };
    EXPECT_EQ(text(1.50312, 0.0123, ""), "1.503 ± 0.012");
    EXPECT_EQ(text(-2.2, 0.0996, "m"), "(−2.20 ± 0.10) m");
    EXPECT_EQ(text(-0.00004, 0.012, ""), "0.000 ± 0.012");
    EXPECT_EQ(text(1.3816e-4, 2.7e-7, "kg m²"), "(1.3816 ± 0.0027) × 10⁻⁴ kg m²");
    EXPECT_EQ(text(52340, 870, ""), "(5.234 ± 0.087) × 10⁴");
}

}  // namespace
}  // namespace spinlab::test
