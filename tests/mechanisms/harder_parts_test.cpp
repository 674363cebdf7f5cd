// Contacts that never slip, carried tracks, ropes that slip, blows, and blocks on curved tracks.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numbers>

#include "tests/mechanisms/parts_run.hpp"
#include "tests/support/mechanism_soak.hpp"

namespace spinlab::test {
namespace {

TEST(NeverSlips, ABallThatStartsWithSlipRollsAtOnce) {
    const auto motion = exact_run(R"(
floor = { kind = 'track', from = [-9, 0], to = [9, 0], mu = inf }
ball = { kind = 'disc', at = [0, 0.1], radius = 0.1, beta = 2.5, mass = 1, velocity = [7, 0] })",
                                  1);
    EXPECT_NEAR(number_at(*motion, "ball_x", 1), 5, 1e-10);
    EXPECT_NEAR(number_at(*motion, "heat", 1), 7, 1e-10);
}

TEST(NeverSlips, ItIsSavedAndOpensAgain) {
    const std::string text =
        "format = 2\n[parts]\nfloor = { kind = 'track', from = [0, 0], to = [9, -9], mu = inf }\n"
        "ball = { kind = 'disc', on = 'floor', along = 1, radius = 0.1, beta = 1, mass = 1 }\n"
        "[measures]\ntwice = { formula = '2 * ball_a', unit = 'm/s²' }";
    const Lesson again = parse_lesson(lesson_text(parse_lesson(text, "file")), "file");
    EXPECT_NEAR(number_at(*run(again.settings), "twice", 0.5), 9.81 / std::sqrt(2), 1e-10);
}

// The cart takes all the momentum that the ball gives away, and the ball climbs until both move as one.
TEST(CarriedTracks, ABallFromAfarClimbsARampOnACart) {
    const auto motion = exact_run(R"(
cart = { kind = 'block', at = [0, -0.5], size = [0.2, 0.1], mass = 3 }
rail = { kind = 'guide', joins = ['cart'] }
ramp = { kind = 'track', from = [-1, 0], heading = 0, path = [{ line = 1 }, { arc = 90, radius = 1 }], fixed_to = 'cart' }
floor = { kind = 'track', from = [-20, 0], to = [-1, 0] }
ball = { kind = 'point', on = 'floor', along = 13, speed = 3, mass = 1 }
top = { kind = 'meter', of = 'ball_y', reads = 'max' })",
                                  3);
    EXPECT_NEAR(outcome_number(*motion, "top_value"), 0.75 * 9 / (2 * 9.81), 1e-9);
    EXPECT_NEAR(number_at(*motion, "cm_vx", 3), 0.75, 1e-10);
}

std::string over_peg(const std::string& surface, double heavy) {
    return fmt::format(R"(
peg = {{ kind = 'disc', at = [0, 0], radius = 0.1, mass = 1 }}
weld = {{ kind = 'weld', joins = ['peg'] }}
a = {{ kind = 'point', at = [-0.1, -5], mass = 1 }}
b = {{ kind = 'point', at = [0.1, -5], mass = {} }}
rope = {{ kind = 'rope', path = ['a', {{ over = 'peg', turn = 'clockwise', {} }}, 'b'] }})",
                       heavy, surface);
}

TEST(SlippingRopes, EachLapMultipliesTheGrip) {
    const double ratio = std::exp(0.2 * 3 * std::numbers::pi);
    EXPECT_NEAR(number_at(*exact_run(over_peg("mu = 0.2, laps = 1", 0.999 * ratio), 0.5), "b_vy", 0.5), 0, 1e-10);
    EXPECT_NEAR(number_at(*exact_run(over_peg("mu = 0.2, laps = 1", 10), 0.5), "a_ay", 0.5),
                9.81 * (10 - ratio) / (10 + ratio), 1e-9);
}

// The impulses in the two stretches have the ratio that the tensions would.
TEST(SlippingRopes, AJerkPassesThePegWeakened) {
    const auto motion =
        exact_run(over_peg("mu = 0.2", 1) + "\nkick = { kind = 'blow', at = 'b', impulse = [0, -3] }", 0.1);
    EXPECT_NEAR(number_at(*motion, "a_vy", 0), 3 / (1 + std::exp(0.2 * std::numbers::pi)), 1e-10);
}

TEST(Blows, AHingedRodTakesOnlyTheMoment) {
    const auto motion = exact_run(R"(
rod = { kind = 'rod', from = [0, 0], to = [0, -1], mass = 3 }
pin = { kind = 'pin', joins = ['rod'], at = [0, 0] }
kick = { kind = 'blow', at = 'rod.to', impulse = [2, 5], time = 0.5 })",
                                  0.5);
    EXPECT_NEAR(number_at(*motion, "rod_omega", 0.5), 2, 1e-10);
    EXPECT_NEAR(number_at(*motion, "work", 0.5), 2 * (0 + 2) / 2.0, 1e-10);
    EXPECT_EQ(motion->time_of("blow"), 0.5);
}

TEST(Blows, OneThatNoMassTakesUpStopsTheRun) {
    const auto motion = run_that_may_stop(R"(
pulley = { kind = 'disc', at = [0, -1], radius = 0.1 }
thread = { kind = 'rope', path = [[0, 0], 'pulley'] }
a = { kind = 'point', at = [-0.1, -2], mass = 1 }
b = { kind = 'point', at = [0.1, -2], mass = 2 }
rope = { kind = 'rope', path = ['a', { over = 'pulley', turn = 'clockwise' }, 'b'] }
kick = { kind = 'blow', at = 'pulley', impulse = [1, 0.5], time = 0.1 })",
                                          0.3);
    EXPECT_THAT(motion->early_stop(), testing::AnyOf(testing::HasSubstr("no mass"), testing::HasSubstr("kick")));
    EXPECT_EQ(energy_fault_of_mechanism(*motion), "");
}

TEST(Blows, OneThatReversesASlipTakesNoHeatBack) {
    EXPECT_EQ(fault_of_mechanism(*exact_run(R"(
floor = { kind = 'track', from = [-5, 0], to = [5, 0], mu = 0.5 }
box = { kind = 'block', on = 'floor', along = 5, size = [0.4, 0.1], mass = 1, speed = -1 }
kick = { kind = 'blow', at = 'box', impulse = [2, -1], time = 0.01 })",
                                            0.02)),
              "");
}

constexpr std::string_view floor_with_loop =
    "\ntrack = { kind = 'track', from = [-3, 0], heading = 0, path = [{ line = 3 }, { loop = 0.4 }, { line = 30 }] }";

TEST(BlocksOnCurves, OneThatIsFastEnoughGoesThroughALoop) {
    const auto motion =
        exact_run("box = { kind = 'block', on = 'track', along = 2, speed = 6, size = [0.1, 0.04], mass = 1 }" +
                      std::string(floor_with_loop),
                  1.5);
    EXPECT_NEAR(number_at(*motion, "box_angle", 1.5), 2 * std::numbers::pi, 1e-8);
    EXPECT_NEAR(number_at(*motion, "box_vx", 1.5), 6, 1e-8);
}

TEST(BlocksOnCurves, OneThatFliesInAtTheHeightOfTheLoopsCentreStaysAboveTheFloor) {
    const auto motion =
        exact_run("box = { kind = 'block', at = [-0.2, 0.42], velocity = [3, 0], size = [0.14, 0.07], mass = 1 }" +
                      std::string(floor_with_loop),
                  1);
    for (int i = 0; i <= 100; ++i) ASSERT_GT(number_at(*motion, "box_y", i / 100.0), 0.035 - 1e-8) << i;
}

TEST(BlocksOnCurves, OneStandsInAValleyWhoseBendChanges) {
    const auto motion = exact_run(R"(
valley = { kind = 'track', through = [[-1, 0.6], [0, 0], [1, 0.6]] }
box = { kind = 'block', size = [0.2, 0.1], on = 'valley', along = 0.7, mass = 1 })",
                                  2);
    EXPECT_NEAR(number_at(*motion, "heat", 2), 0, 1e-10);
}

TEST(ClosedTracks, TheDistanceKeepsCountingPastALap) {
    const auto motion = exact_run(R"(
ring = { kind = 'track', from = [0, -1], heading = 0, path = [{ arc = 360, radius = 1 }] }
p = { kind = 'point', on = 'ring', along = 1, speed = -3, mass = 1 }
[sliders]
g = 0)",
                                  9);
    for (int i = 0; i <= 90; ++i) ASSERT_NEAR(number_at(*motion, "p_s", i / 10.0), -0.3 * i, 1e-9);
}

TEST(BlocksOnCurves, OneThatTipsOverOnACrestDoesNotSinkIn) {
    EXPECT_EQ(fault_of_mechanism(*exact_run(R"(
hill = { kind = 'track', through = [[-3, 1], [-1.5, 0], [0, 0], [1.5, 0], [3, 1]], mu = 0.187 }
box = { kind = 'block', at = [0.7, 0.4016], mass = 1, velocity = [-1.4976, 0], size = [0.2, 0.1] })",
                                            1)),
              "");
}

}  // namespace
}  // namespace spinlab::test
