// Formulas that change during the run, and the measures and meters that read it.

#include <gmock/gmock.h>

#include <numbers>

#include "tests/mechanisms/parts_run.hpp"
#include "tests/support/mechanism_soak.hpp"

namespace spinlab::test {
namespace {
using std::numbers::pi;
using testing::AllOf;
using testing::HasSubstr;

/// A point of 1 kg with no weight, which `force` pushes along x.
std::string pushed_by(const std::string& force, const std::string& more = "", const std::string& speed = "0") {
    return "p = { kind = 'point', at = [0, 0], mass = 1, velocity = [" + speed + ", 0] }\n" +
           "push = { kind = 'force', at = 'p', force = ['" + force + "', 0] }\n" + more + "\n[sliders]\ng = 0\n";
}

TEST(LiveFormulas, AThrowStraightUpThroughAirTurnsRoundAtItsKink) {
    const auto motion = exact_run(R"(
ball = { kind = 'point', at = [0, 0], mass = 1, velocity = [0, 20] }
air = { kind = 'force', at = 'ball', force = [0, '-0.1 * ball_speed * ball_vy'] })",
                                  4);
    const double terminal = std::sqrt(98.1);
    const double rise = terminal / 9.81 * std::atan(20 / terminal);
    const double top = std::log(1 + 400 / 98.1) / 0.2;
    EXPECT_NEAR(number_at(*motion, "ball_y", 4), top - 10 * std::log(std::cosh(9.81 * (4 - rise) / terminal)), 1e-9);
    EXPECT_EQ(fault_of_mechanism(*motion), "");
}

TEST(LiveFormulas, NineDigitsHoldAcrossKinks) {
    EXPECT_NEAR(number_at(*exact_run(pushed_by("abs(sin(pi * t * rad))"), 20), "p_vx", 20), 40 / pi, 1e-10);
    EXPECT_NEAR(number_at(*exact_run(pushed_by("min(t, 1, max(0, 3 - t))"), 5), "p_vx", 5), 2, 1e-11);
    // A wall of a spring gives the point back after half a swing.
    EXPECT_NEAR(number_at(*exact_run(pushed_by("-100 * max(0, p_x - 1)", "", "1"), 3), "p_x", 3), pi / 10 - 1, 1e-10);
}

TEST(LiveFormulas, ABriefPulseInALongCalmIsNotSteppedOver) {
    const auto motion = exact_run(pushed_by("1000 * exp(-((t - 37) / 0.001)^2)"), 60);
    EXPECT_NEAR(number_at(*motion, "p_vx", 60), std::sqrt(pi), 1e-9);
}

TEST(LiveFormulas, ASlipOnASmoothFloorIsToldWhenALatePulseStartsIt) {
    const auto motion = exact_run(R"(
floor = { kind = 'track', from = [-9, 0], to = [9, 0] }
box = { kind = 'block', on = 'floor', along = 9, size = [0.4, 0.1], mass = 1 }
push = { kind = 'force', at = 'box', force = ['5 * exp(-((t - 0.9) / 0.01)^2)', 0] })",
                                  1);
    EXPECT_THAT(motion->time_of("slip"), testing::Optional(AllOf(testing::Gt(0.7), testing::Lt(0.9))));
}

TEST(LiveFormulas, FrictionMayGrowAlongTheWay) {
    const auto motion = exact_run(R"(
floor = { kind = 'track', from = [0, 0], to = [9, 0], mu = '0.2 * p_x' }
p = { kind = 'point', on = 'floor', along = 0, speed = 3, mass = 1 })",
                                  3);
    EXPECT_NEAR(number_at(*motion, "p_x", 3), 3 / std::sqrt(0.2 * 9.81), 1e-9);
}

TEST(LiveFormulas, AValueThatCannotBeStopsTheRunWithPartTimeAndFormula) {
    const auto root = run_that_may_stop(pushed_by("sqrt(1 - t)"), 2);
    EXPECT_THAT(root->early_stop(), AllOf(HasSubstr("push"), HasSubstr("t = 1 s"), HasSubstr("sqrt(1 - t)")));
    EXPECT_NEAR(number_at(*root, "p_vx", root->end()), 2.0 / 3, 1e-8);
    EXPECT_THAT(run_that_may_stop(pushed_by("1 / (1 - t)"), 2)->early_stop(),
                AllOf(HasSubstr("push"), HasSubstr("1 / (1 - t)")));
    EXPECT_THAT(run_that_may_stop(pushed_by("p_vx / abs(p_vx)"), 2)->early_stop(), HasSubstr("t = 0 s"));
    const auto pulled = run_that_may_stop(R"(
p = { kind = 'point', at = [0, 0], mass = 1 }
rope = { kind = 'rope', path = ['p', { heading = 90, pull = '3 - 2 * t' }] })",
                                          2);
    EXPECT_THAT(pulled->early_stop(), AllOf(HasSubstr("rope"), HasSubstr("t = 1.5 s"), HasSubstr("3 - 2 * t")));
}

TEST(LiveFormulas, OneThatIsWrongCircularOrOutOfPlaceIsRefusedWithPartAndLine) {
    const auto names_the_force = AllOf(HasSubstr("line 4"), HasSubstr("push"));
    for (const char* wrong : {"2 *", "p_vz", "p_ax", "push_fx", "exp(1, t)"})
        EXPECT_THAT(refusal_of_parts(pushed_by(wrong)), names_the_force) << wrong;
    EXPECT_THAT(refusal_of_parts(pushed_by("sin(3 * t)")), AllOf(names_the_force, HasSubstr("sin(3 * t * rad)")));
    EXPECT_THAT(refusal_of_parts(pushed_by("a", "[measures]\na = 'b + t'\nb = '2 * a'")),
                AllOf(HasSubstr("line"), HasSubstr("itself")));
    EXPECT_THAT(refusal_of_parts("p = { kind = 'point', at = [0, 0], mass = '1 + t' }"),
                AllOf(HasSubstr("line 3"), HasSubstr("mass")));
}

double meter_value(const std::string& keys, const std::string& outcome = "m_value") {
    const auto motion =
        exact_run(pushed_by("-4 * p_x", "m = { kind = 'meter', " + keys + " }\n[measures]\nsquare = 'p_x^2'", "2"), 10);
    return outcome_number(*motion, outcome);
}

// The point swings as sin(2 t).
TEST(Meters, TheyReadTheMotionItself) {
    EXPECT_NEAR(meter_value("of = 'p_x', reads = 'period'"), pi, 1e-9);
    EXPECT_NEAR(meter_value("of = 'square', reads = 'period'"), pi / 2, 1e-9);
    EXPECT_NEAR(meter_value("of = 'p_x', reads = 'min'"), -1, 1e-10);
    EXPECT_NEAR(meter_value("of = 'p_x', reads = 'max', start = 1", "m_time"), 5 * pi / 4, 1e-9);
    EXPECT_NEAR(meter_value("of = 'p_x', reads = 'max', until = 0.5"), std::sin(1), 1e-10);
    EXPECT_NEAR(meter_value("of = 'square', reads = 'mean'"), 0.5 - std::sin(40) / 80, 1e-10);
    EXPECT_NEAR(meter_value("of = 'p_speed', reads = 'integral', until = 'pi'"), 4, 1e-9);
}

TEST(Meters, ASwingThatHasDiedAwayDoesNotSpoilThePeriod) {
    const auto motion =
        exact_run(pushed_by("-100 * p_x - 4 * p_vx", "m = { kind = 'meter', of = 'p_x', reads = 'period' }", "10"), 60);
    EXPECT_NEAR(outcome_number(*motion, "m_value"), 2 * pi / std::sqrt(96), 1e-8);
}

// The point glides past the origin in one long step.
TEST(Measures, AGateSeesAPeakThatIsFarBrieferThanAStep) {
    const auto time_of = [](const std::string& measure, const std::string& keys) {
        const std::string gate = "ga = { kind = 'gate', when = 'w', " + keys + " }\n[measures]\nw = '" + measure + "'";
        return outcome_number(*exact_run(pushed_by("0", gate, "1"), 10), "ga_time");
    };
    EXPECT_NEAR(time_of("1 / ((p_x - 5.3)^2 + 1e-4)", "reaches = 100"), 5.3 - std::sqrt(0.0099), 1e-9);
    EXPECT_NEAR(time_of("exp(-((p_x - 5.3) / 0.1)^2)", "reaches = 0.5"), 5.3 - 0.1 * std::sqrt(std::log(2)), 1e-9);
    EXPECT_NEAR(time_of("sin(100 * pi * t * rad)", "reaches = 0.5, count = 101"), 1 + 1.0 / 600, 1e-9);
}

TEST(LiveFormulas, APeriodCalledTIsNotTakenForTheTime) {
    EXPECT_THAT(refusal_of_parts(pushed_by("cos(2 * pi * t / T * rad)") + "T = 2"), HasSubstr("Give T another name"));
}

TEST(Meters, BothSidesOfAJumpCountAndAnImpactAddsNothing) {
    const auto motion = exact_run(R"(
floor = { kind = 'track', from = [-1, 0], to = [1, 0], restitution = 0.5 }
p = { kind = 'point', at = [0, 1], mass = 1 }
down = { kind = 'meter', of = 'p_vy', reads = 'min' }
up = { kind = 'meter', of = 'p_vy', reads = 'max' }
gain = { kind = 'meter', of = 'p_ay', reads = 'integral' })",
                                  0.8);
    EXPECT_NEAR(outcome_number(*motion, "down_value"), -std::sqrt(2 * 9.81), 1e-10);
    EXPECT_NEAR(outcome_number(*motion, "up_value"), std::sqrt(2 * 9.81) / 2, 1e-10);
    EXPECT_NEAR(outcome_number(*motion, "gain_value"), -9.81 * 0.8, 1e-10);
}

}  // namespace
}  // namespace spinlab::test
