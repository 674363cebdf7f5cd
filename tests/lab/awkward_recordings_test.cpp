// Recordings that are long, cut, unnamed or partly dead, each with the value that made it.

#include <gmock/gmock.h>

#include <numbers>

#include "app/lab/fit/interpretations.hpp"
#include "app/lab/models/proposals.hpp"
#include "app/lessons/lesson.hpp"
#include "tests/support/lab_motions.hpp"
#include "tests/support/recordings.hpp"

namespace spinlab::test {
namespace {

std::string without_header(const std::string& file) { return file.substr(file.find('\n') + 1); }

MadeColumn bob_angle(double length, double damping, double end) {
    return {"angle (rad)", [swing = swinging_bob(length, damping, 0.35, end)](double t) { return swing(t)[0]; }, 0.002};
}

TEST(AwkwardRecordings, HundredsOfSwingsInMorePointsThanAreFittedOneByOne) {
    Random random(1);
    const std::string file = made_file({bob_angle(0.25, 0.004, 220)}, 220, 4400, random);
    const FitResult result = fit(student_request("pendulum", file, {"L", "b", "theta"}));
    expect_finds(result.estimates[0], 0.25);
    expect_finds(result.estimates[1], 0.004);
    expect_finds(result.estimates[2], 0.35 * 180 / std::numbers::pi);
    EXPECT_LT(result.estimates[0].standard_error, 2e-6);
}

TEST(AwkwardRecordings, ALongFitTellsItsProgressAndCanBeCancelledLate) {
    Random random(1);
    const FitRequest request =
        student_request("pendulum", made_file({bob_angle(0.25, 0.01, 60)}, 60, 1200, random), {"L", "b"});
    const auto cancel_late = [](double done) {
        if (done > 0.6) throw Cancelled();
    };
    EXPECT_THROW(std::ignore = fit(request, cancel_late), Cancelled);
}

TEST(AwkwardRecordings, ALaunchCountsFromTheEndOfTheWait) {
    Random random(1);
    const Curve place = [](double t) {
        return t < 2 ? 0.1 : 0.1 + 0.6 * (t - 2) + rolling_acceleration(4, 2) * (t - 2) * (t - 2) / 2;
    };
    FitRequest request =
        student_request("incline angle=4", made_file({{"x (m)", place, 0.001}}, 3.2, 65, random), {"beta", "v0"});
    for (const double from : {0, 2}) {
        request.recording.stretch.low = from;
        const FitResult result = fit(request);
        expect_finds(result.estimates[0], 2);
        expect_finds(result.estimates[1], 0.6);
    }
}

TEST(AwkwardRecordings, AGentleLaunchIsNotTakenForAFasterOneThatSkids) {
    Random random(1);
    const MadeColumn place{"x (m)", [](double t) { return 0.2 + 0.3 * t + rolling_acceleration(5, 2.5) * t * t / 2; },
                           0.002};
    expect_finds(
        fit(student_request("incline angle=5", made_file({place}, 1.5, 31, random), {"beta", "v0"})).estimates[1], 0.3);
}

TEST(AwkwardRecordings, ASwingOrABounceMayWaitForItsRelease) {
    Random random(1);
    const MadeColumn swing{"angle (rad)", [angle = bob_angle(0.8, 0.01, 100).value](double t) { return angle(t - 30); },
                           0.003};
    const FitResult bob = fit(student_request("pendulum", made_file({swing}, 130, 2600, random), {"L", "b", "theta"}));
    expect_finds(bob.estimates[1], 0.01);
    expect_finds(bob.estimates[2], 0.35 * 180 / std::numbers::pi);
    // The sensor is above the ball, which has long come to rest by the end.
    const auto below = [height = bouncing(1, 0.85)](double t) {
        return 1.4 - (t > 6.5 ? 0 : height(std::max(t - 1, 0.0)));
    };
    FitRequest request = student_request(
        "sphere radius=0.1", made_file({{"Position (m)", below, 0.002}}, 8, 321, random), {"height", "restitution"});
    for (const double from : {0.0, 1.0, 1.1}) {
        request.recording.stretch.low = from;
        expect_finds(fit(request).estimates[0], 1);
    }
}

TEST(AwkwardRecordings, ATossCountsFromWhereTheStretchStarts) {
    Random random(1);
    const auto axis = [spin = tumbling_phone()](int i) {
        return [=](double t) { return t < 3 ? 0 : spin(t - 3).at(i); };
    };
    const std::string file = made_file({{"Gyroscope x (rad/s)", axis(0), 0.05},
                                        {"Gyroscope y (rad/s)", axis(1), 0.05},
                                        {"Gyroscope z (rad/s)", axis(2), 0.05}},
                                       4, 401, random);
    FitRequest request = student_request("top", file, {"iy", "iz"});
    request.recording.stretch.low = 3;
    const FitResult result = fit(request);
    expect_finds(result.estimates[0], 0.81);
    expect_finds(result.estimates[1], 3.75);
}

TEST(AwkwardRecordings, ASwingThatNamesNothingIsAskedAbout) {
    Random random(1);
    const Settings settings = typed_settings("pendulum");
    const Recording bare = recording_of(without_header(made_file({bob_angle(0.4, 0.03, 8)}, 8, 240, random)), settings);
    EXPECT_THAT(bare.matches, testing::IsEmpty());
    EXPECT_EQ(place_or_angle(bare, settings.scene()), DataColumn{1});
}

TEST(AwkwardRecordings, AVideoIsSentToTracker) {
    EXPECT_THAT([] { std::ignore = parse_table(std::string("\0\0\0 ftypisom\0\0", 14), "IMG_1.MOV"); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("Tracker")));
}

TEST(AwkwardRecordings, ADeadColumnIsPassedOver) {
    for (const double noise : {0.0, 0.01}) {
        Random random(1);
        const MadeColumn x{
            "x (m)", [angle = bob_angle(0.35, 0.05, 6).value](double t) { return 0.35 * std::sin(angle(t)); }, 5e-4};
        const MadeColumn dead{"angle (rad)", [](double) { return 0; }, noise};
        expect_finds(fit(student_request("pendulum", made_file({dead, x}, 6, 180, random), {"L", "b"})).estimates[0],
                     0.35);
    }
}

TEST(AwkwardRecordings, UnitsThatNoLabCouldGiveAreRuledOutWithNoRun) {
    std::string file = "t,angle";
    const Curve angle = bob_angle(0.45, 0.03, 10).value;
    for (int ms = 0; ms < 10'000; ms += 20)
        file += "\n" + std::to_string(ms) + "," + std::to_string(57.29578 * angle(ms / 1e3));
    const std::vector<Recording> left = interpretations_of(recording_of(file, typed_settings("pendulum")));
    ASSERT_EQ(left.size(), 2);
    for (const Recording& each : left) {
        EXPECT_EQ(each.time_unit, "ms");
        EXPECT_EQ(each.matches.at(0).unit, "°");
    }
}

TEST(AwkwardRecordings, AGateDoesNotEndTheModelBeforeTheData) {
    const Lesson spring = parse_lesson(R"(format = 2
        [sliders]
        g = 0
        k = { value = 10, range = [5, 20] }
        [parts]
        mass = { kind = "point", at = [1.1, 0], mass = 1 }
        coil = { kind = "spring", ends = [[0, 0], "mass"], stiffness = "k", length = 1 }
        stop = { kind = "gate", when = "mass_vx", reaches = 0, count = 3, ends = true })",
                                       "spring");
    for (const double length : {6, 40}) {
        Random random(1);
        const MadeColumn x{"mass_x (m)", [](double t) { return 1 + 0.1 * std::cos(std::sqrt(12) * t); }, 0.001};
        const FitResult result =
            fit({spring.settings, recording_of(made_file({x}, length, 400, random), spring.settings), {"k"}});
        expect_finds(result.estimates[0], 12);
        EXPECT_THAT(result.warnings, testing::IsEmpty());
        EXPECT_THAT(result.notes, testing::Contains(testing::HasSubstr("goes on past")));
    }
}

// Read the wrong way round, the data draw the search toward a rod of no length, whose run has no end.
TEST(AwkwardRecordings, EitherDirectionOfAFilmedRodIsFound) {
    const Lesson rod = parse_lesson(R"(format = 2
        [sliders]
        L = { value = 0.5, range = [0.2, 1] }
        c = { value = 0.001, range = [0, 0.005] }
        [parts]
        rod = { kind = "rod", from = [0, 0], length = "L", angle = -50, mass = 0.2 }
        pin = { kind = "pin", joins = ["rod"], at = [0, 0], damping = "c" })",
                                    "rod");
    constexpr double length = 0.6;
    const auto swing = swinging_bob(2 * length / 3, 0, 40 * std::numbers::pi / 180, 4);
    for (const double upward : {1, -1}) {
        Random random(1);
        const MadeColumn x{"rod_x (m)", [&](double t) { return length / 2 * std::sin(swing(t)[0]); }, 0.001};
        const MadeColumn y{"rod_y (m)", [&](double t) { return -upward * length / 2 * std::cos(swing(t)[0]); }, 0.001};
        const FitResult result =
            fit({rod.settings, recording_of(made_file({x, y}, 4, 240, random), rod.settings), {"L", "c"}});
        expect_finds(result.estimates[0], length);
    }
}

TEST(AwkwardRecordings, ADistanceIsMeasuredAlongTheTrackOfADrawnBody) {
    const Lesson slope = parse_lesson(R"(format = 2
        sliders.beta = 2
        parts.slope = { kind = "track", from = [0, 3], to = [4, 0], mu = 1 }
        parts.ball = { kind = "disc", on = "slope", along = 0, radius = 0.1, mass = 1, beta = "beta" })",
                                      "slope");
    Random random(1);
    const MadeColumn distance{"distance (m)", [](double t) { return 0.6 * lab_g / 1.4 * t * t / 2; }, 0.001};
    expect_finds(fit({slope.settings, recording_of(made_file({distance}, 1, 60, random), slope.settings), {"beta"}})
                     .estimates[0],
                 2.5);
}

TEST(AwkwardRecordings, ANumberedMarkerBouncesInYThoughThatCountsDownward) {
    Random random(1);
    const MadeColumn y{"Y1 (m)", [height = bouncing(0.8, 0.75)](double t) { return 0.9 - height(t); }, 5e-4};
    const MadeColumn x{"X1 (m)", [](double t) { return 0.3 + 0.02 * t; }, 5e-4};
    const FitResult result =
        fit(student_request("sphere radius=0.02", made_file({x, y}, 2, 120, random), {"height", "restitution"}));
    expect_finds(result.estimates[0], 0.8);
    expect_finds(result.estimates[1], 0.75);
}

}  // namespace
}  // namespace spinlab::test
