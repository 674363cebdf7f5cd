#include <gmock/gmock.h>

#include "app/lessons/lesson.hpp"
#include "scenes/language/typed_text.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {

Lesson fall_with_theory(const std::string& theory) {
    return parse_lesson(R"(format = 2
        duration = 2
        [sliders]
        h = { value = 3, range = [-1, 5] }
        [parts]
        ball = { kind = "disc", at = [0, "h"], radius = 0.1, mass = 1 }
        down = { kind = "gate", when = "ball_y" }
        [theory]
        )" + theory,
                        "file");
}

TEST(OwnTheory, StandsBesideTheRunAndIsSaved) {
    const Lesson lesson =
        fall_with_theory(R"toml(t = { formula = "sqrt(2 * h / g)", result = "down_time", label = "Fall" }
        y = { formula = "h - g * 0.5^2 / 2", result = "ball_y", at = 0.5 })toml");
    const auto predictions = run(parse_lesson(lesson_text(lesson), "copy").settings)->theory();
    ASSERT_EQ(predictions.size(), 2U);
    EXPECT_EQ(predictions[0].title, "Fall");
    EXPECT_EQ(predictions[0].formula, "t = \\sqrt{2 * [h]/[g]}");
    EXPECT_NEAR(predictions[0].predicted, std::sqrt(6 / 9.81), 1e-14);
    for (const Prediction& each : predictions) EXPECT_NEAR(each.simulated.value_or(0), each.predicted, 1e-9);
}

TEST(OwnTheory, SaysWhereItHasNoValue) {
    Settings settings =
        fall_with_theory(R"toml(t = { formula = "sqrt(2 * h / g)", result = "down_time" })toml").settings;
    settings.set("h", -1);
    EXPECT_NE(run(settings)->theory().at(0).failed_premise, "");
}

TEST(OwnTheory, ReadsAColumnAtAGateAndHoldsOnlyUntilItsEvent) {
    Settings settings = fall_with_theory(R"toml(
        v = { formula = "sqrt(2 * g * h)", result = "ball_speed", when = "down_time" }
        y = { formula = "h - g / 2", result = "ball_y", at = 1, unless = "gate" })toml")
                            .settings;
    auto predictions = run(settings)->theory();
    EXPECT_NEAR(predictions.at(0).simulated.value_or(0), std::sqrt(6 * 9.81), 1e-9);
    EXPECT_THAT(predictions.at(1).failed_premise, testing::HasSubstr("only until"));
    settings.set("h", 30);
    predictions = run(settings)->theory();
    EXPECT_THAT(predictions.at(0).failed_premise, testing::HasSubstr("does not get that far"));
    EXPECT_EQ(predictions.at(1).failed_premise, "");
    EXPECT_THROW(fall_with_theory(R"(v = { formula = "h", result = "ball_y", when = "final_ball_y" })"), InputError);
}

TEST(OwnTheory, IsRefusedWithTheNearestName) {
    EXPECT_THAT([] { return fall_with_theory(R"(t = { formula = "h", result = "dwn_time" })"); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("down_time")));
    EXPECT_THROW(fall_with_theory(R"(t = { formula = "2 * k", result = "ball_y" })"), InputError);
    EXPECT_THROW(fall_with_theory("t = 3"), InputError);
}

}  // namespace
}  // namespace spinlab::test
