// The rules of contact that no reference table shows.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numbers>

#include "app/lessons/lesson.hpp"
#include "tests/support/files.hpp"
#include "tests/support/mechanism_soak.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::unique_ptr<Run> run_parts(const std::string& parts, double duration, double g = 9.81) {
    return run(parse_lesson(
                   fmt::format("format = 2\nduration = {}\n[sliders]\ng = {}\n[parts]\n{}", duration, g, parts), "file")
                   .settings);
}

std::string contacts_path(const std::string& name) {
    return source_path("tests/data/reference/contacts/" + name + ".spinlab").string();
}

TEST(ContactLaws, AWedgeHoldsUnderItsLoadAndDropsOutWhenThatIsGone) {
    const auto motion = run_parts(
        "left = { kind = 'track', from = [0, 0], to = [-1, '-1 / tan(10)'], mu = 0.5 }\n"
        "right = { kind = 'track', from = [1, '-1 / tan(10)'], to = [0, 0], mu = 0.5 }\n"
        "ball = { kind = 'disc', at = [0, '-0.1 / sin(10)'], radius = 0.1, mass = 1 }\n"
        "push = { kind = 'force', at = 'ball', force = [0, 500], until = 1 }",
        1.5);
    const double start = -0.1 / std::sin(std::numbers::pi / 18);
    EXPECT_NEAR(number_at(*motion, "ball_y", 1), start, 1e-10);
    EXPECT_NEAR(number_at(*motion, "ball_y", 1.5), start - 9.81 / 8, 1e-10);
}

// The impulse acts at the tip, so the angular momentum about the tip is kept.
TEST(ContactLaws, AnImpulseEndsASlipThatNoFiniteForceCouldKeep) {
    const auto motion = run_parts(
        "board = { kind = 'track', from = [-9, 0], to = [9, 0], mu = 2 }\n"
        "chalk = { kind = 'rod', from = [0, 0], to = ['cos(60)', 'sin(60)'], mass = 1, velocity = [-1, 0] }",
        1);
    EXPECT_NEAR(number_at(*motion, "chalk_omega", 0), 0.75 * std::numbers::sqrt3, 1e-10);
    EXPECT_EQ(fault_of_mechanism(*motion), "");
    EXPECT_EQ(motion->approximation(), "");
}

// With a mass ratio of 100^n, the number of impacts has the first n + 1 digits of π.
TEST(ContactLaws, TheBlocksThatCountPiAreFollowedToTheirLastImpact) {
    const auto motion = run_parts(
        "wall = { kind = 'track', from = [0, 1], to = [0, -1], restitution = 1 }\n"
        "light = { kind = 'disc', at = [0.5, 0], radius = 0.1, mass = 1, restitution = 1 }\n"
        "heavy = { kind = 'disc', at = [1, 0], radius = 0.1, mass = 1e6, restitution = 1, velocity = [-1, 0] }",
        30, 0);
    EXPECT_EQ(std::ranges::count(motion->events(), "bounce", &Event::name), 3141);
    EXPECT_EQ(motion->approximation(), "");
}

TEST(ContactLaws, AMotorAgainstAWallKeepsTheMotionUpToThenAndNamesBoth) {
    const auto motion = run_parts(
        "wall = { kind = 'track', from = [1.1, -1], to = [1.1, 1] }\n"
        "ram = { kind = 'block', at = [0, 0], size = [0.2, 0.2], mass = 1 }\n"
        "drive = { kind = 'guide', joins = ['ram'], heading = 0, motor = { speed = 2 } }",
        1);
    EXPECT_THAT(motion->early_stop(), AllOf(HasSubstr("motor of drive"), HasSubstr("wall")));
    EXPECT_NEAR(motion->end(), 0.5, 1e-9);
    EXPECT_NEAR(number_at(*motion, "ram_x", 0.4), 0.8, 1e-12);
}

// The roof closes in by 0.06 for each metre, and friction holds up to 0.5. The front corner meets it at x = 1/3.
TEST(ContactLaws, ABeltThatWedgesABlockStopsTheRunThere) {
    const auto motion = run_parts(
        "belt = { kind = 'track', from = [-1, 0], to = [2, 0], mu = 0.5, motor = { speed = 0.1 } }\n"
        "roof = { kind = 'track', from = [2, 0.1], to = [0, 0.22] }\n"
        "box = { kind = 'block', at = [0.1, 0.1], size = [0.3, 0.2], mass = 1, velocity = [0.1, 0] }",
        3);
    EXPECT_THAT(motion->early_stop(), AllOf(HasSubstr("motor of belt"), HasSubstr("roof")));
    EXPECT_NEAR(motion->end(), (1.0 / 3 - 0.25) / 0.1, 1e-9);
}

// The rod leans into the wheel at tan θ = 0.5, which is less than μ.
TEST(ContactLaws, ASpragLocksItsMotorAtOnce) {
    const auto motion = run_parts(
        "wheel = { kind = 'disc', at = [0, -0.3], radius = 0.3, mass = 1 }\n"
        "axle = { kind = 'pin', joins = ['wheel'], motor = { speed = 3 } }\n"
        "sprag = { kind = 'rod', from = [0, 0], to = [-0.2, 0.4], mass = 1, mu = 0.8 }\n"
        "pivot = { kind = 'pin', joins = ['sprag'], at = [-0.2, 0.4] }",
        1);
    EXPECT_THAT(motion->early_stop(), AllOf(HasSubstr("motor of axle"), HasSubstr("sprag")));
    EXPECT_EQ(motion->end(), 0);
}

TEST(ContactLaws, AContactAcrossLanesIsNamed) {
    const auto motion = run_parts(
        "one = { kind = 'disc', at = [0, 0], radius = 0.1, mass = 1, lane = 1 }\n"
        "two = { kind = 'disc', at = [1, 0], radius = 0.1, mass = 1, lane = 2 }\n"
        "knock = { kind = 'contact', between = ['one', 'two'] }",
        1);
    EXPECT_THAT(motion->caveat(), AllOf(HasSubstr("knock"), HasSubstr("lanes")));
}

TEST(Crowd, ARowOfDominoesIsExactAgainOnceItLiesStill) {
    std::string parts =
        "floor = { kind = 'track', from = [-9, 0], to = [9, 0], mu = 0.4 }\n"
        "push = { kind = 'force', at = 'd0.top', force = [6, 0], until = 0.1 }\n";
    for (int i = 0; i < 15; ++i)
        parts += fmt::format("d{} = {{ kind = 'block', at = [{}, 0.15], size = [0.05, 0.3], mass = 1, mu = 0.4 }}\n", i,
                             0.17 * i);
    const auto motion = run_parts(parts, 600);
    const std::vector<Range> stretches = motion->approximate_stretches();
    ASSERT_FALSE(stretches.empty());
    EXPECT_LT(stretches.back().high, 5);
    EXPECT_NEAR(number_at(*motion, "d14_y", 600), 0.025, 1e-9);
    EXPECT_EQ(fault_of_mechanism(*motion), "");
}

TEST(Crowd, TheCommandLineTellsOfAnApproximateStretch) {
    const TemporaryFolder folder;
    const Finished done = run_cli({"run", contacts_path("pyramid-hit"), "--events", folder / "events.csv"});
    EXPECT_EQ(done.status, 0);
    EXPECT_THAT(done.err, HasSubstr("the motion is approximate"));
    EXPECT_THAT(read_file(folder / "events.csv"), HasSubstr(",approximate,"));
}

// The long run has forgotten most of its legs, and works them out again when it is read.
TEST(LongRun, GivesTheSameRowsAsAShorterOne) {
    Settings settings = read_lesson(contacts_path("memory-per-event")).settings;
    settings.duration = 400;
    const auto longer = run(settings);
    settings.duration = 350;
    const auto shorter = run(settings);
    for (const double t : {349.999, 10.0, 340.0}) EXPECT_TRUE(shorter->row(t) == longer->row(t)) << t;
    EXPECT_NEAR(longer->read(380).energy.kinetic, longer->read(0).energy.kinetic, 1e-9);
}

}  // namespace
}  // namespace spinlab::test
