// Motions that end in endless impacts, or that hang on a tie.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numbers>

#include "app/lessons/lesson.hpp"
#include "tests/support/mechanism_soak.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {

std::unique_ptr<Run> run_above_floor(const std::string& surface, const std::string& parts, double duration) {
    Settings settings = parse_lesson("format = 2\n[parts]\nfloor = { kind = 'track', from = [-9, 0], to = [9, 0], " +
                                         surface + " }\n" + parts,
                                     "file")
                            .settings;
    settings.duration = duration;
    auto motion = run(settings);
    EXPECT_EQ(motion->early_stop(), "");
    return motion;
}

TEST(HardMotion, ABouncingBlockRocksToRest) {
    const auto motion =
        run_above_floor("mu = 0.6, restitution = 0.7",
                        "box = { kind = 'block', at = [0, 0.3], size = [0.4, 0.2], angle = 10, mass = 1 }", 6);
    EXPECT_NEAR(number_at(*motion, "box_y", 6), 0.1, 1e-9);
    EXPECT_NEAR(number_at(*motion, "heat", 6), 9.81 * 0.2, 1e-9);
}

// The flights form a geometric series, with nearly a thousand terms that count.
TEST(HardMotion, ABallThatHardlyLosesSpeedBouncesToRest) {
    const auto motion =
        run_above_floor("restitution = 0.98", "ball = { kind = 'disc', at = [0, 0.6], radius = 0.1, mass = 1 }", 60);
    EXPECT_NEAR(motion->events().back().t, std::sqrt(2 * 0.5 / 9.81) * 1.98 / 0.02, 1e-7);
    EXPECT_NEAR(number_at(*motion, "heat", 60), 9.81 * 0.5, 1e-9);
}

TEST(HardMotion, ABallComesToRestInAV) {
    const auto motion = run_above_floor(
        "mu = 0",
        "v = { kind = 'track', from = ['-2 * cos(60)', '1 + 2 * sin(60)'], heading = -60, mu = 0.3, restitution = 0.8, "
        "path = [{ line = 2 }, { turn = 120 }, { line = 2 }] }\n"
        "ball = { kind = 'disc', at = [0.1, 2], radius = 0.1, mass = 1 }",
        10);
    EXPECT_NEAR(number_at(*motion, "ball_x", 10), 0, 1e-9);
    EXPECT_NEAR(number_at(*motion, "ball_y", 10), 1.2, 1e-9);
}

// The floor is elastic and the pair is not, so the two hand small impacts to each other.
TEST(HardMotion, AStackOnAnElasticFloorStopsRattling) {
    const auto motion = run_above_floor("restitution = 1",
                                        "low = { kind = 'disc', at = [0, 0.1001], radius = 0.1, mass = 1 }\n"
                                        "high = { kind = 'disc', at = [0, 0.3002], radius = 0.1, mass = 3 }",
                                        5);
    EXPECT_NEAR(number_at(*motion, "high_y", 5), 0.3, 2e-4);
    EXPECT_NEAR(motion->read(5).energy.total(), motion->read(0).energy.total(), 1e-9);
}

TEST(HardMotion, APendulumThatBrushesTheFloorSwingsOn) {
    const auto motion =
        run_above_floor("mu = 0",
                        "bob = { kind = 'disc', at = [0, 0.1], radius = 0.1, mass = 1, velocity = [1, 0] }\n"
                        "hook = { kind = 'pin', joins = ['bob'], at = [0, 1] }",
                        5);
    EXPECT_NEAR(number_at(*motion, "heat", 5), 0, 1e-9);
}

// Friction acts h below the centre, so the rear corner is unloaded when the centre is still μh short of the edge.
TEST(HardMotion, ABlockTipsAsItSlidesOverAnEdge) {
    constexpr double braking = 0.1 * 9.81;
    const double distance = 0.5 - 0.1 * 0.1;
    const double tips_at = (2 - std::sqrt(4 - 2 * braking * distance)) / braking;
    const auto motion = run_above_floor(
        "mu = 0.1", "box = { kind = 'block', at = [8.5, 0.1], size = [0.2, 0.2], mass = 1, velocity = [2, 0] }", 3);
    EXPECT_NEAR(number_at(*motion, "box_alpha", tips_at - 1e-6), 0, 1e-9);
    EXPECT_LT(number_at(*motion, "box_alpha", tips_at + 1e-6), -1e-4);
}

TEST(HardMotion, ABallDoesNotHopWhereTwoPiecesOfATrackJoin) {
    const auto motion = run(read_lesson(source_path("tests/data/reference/mechanisms/loop.spinlab")).settings);
    EXPECT_THAT(event_names(motion->events()), testing::ElementsAre("gate"));
}

TEST(HardMotion, AFastSmallBallFeelsNothingOfTheEdgeThatItFliesOff) {
    for (int i = 0; i < 200; ++i) {
        const double speed = 3 + i / 37.0;
        const auto motion = run_above_floor(
            "restitution = 0.5",
            fmt::format("ball = {{ kind = 'disc', at = [8, 0.01], radius = 0.01, mass = 1, velocity = [{}, 0] }}",
                        speed),
            1);
        ASSERT_NEAR(number_at(*motion, "ball_vy", 1), -9.81 * (1 - 1 / speed), 1e-9) << speed;
    }
}

TEST(HardMotion, RandomMechanismsThatHangOnATieKeepEveryLaw) {
    // A rod across a seam, a point that meets a rod's very end, corners that land together, a contact that holds while
    // another opens, static friction that is easily given up, a corner at a track's end, and dead centres.
    for (const int seed : {15251, 57233, 49470, 85925, 17347, 32970, 29913, 73693, 32275, 23585, 28466, 63178, 3953,
                           10283, 52059, 100923})
        EXPECT_THAT(soak_mechanisms(seed, seed + 1).faults, testing::IsEmpty());
}

TEST(HardMotion, FilesThatOnceWentWrongKeepEveryLaw) {
    for (const auto& file : std::filesystem::directory_iterator(source_path("tests/data/hard"))) {
        const auto motion = run(read_lesson(file.path()).settings);
        EXPECT_EQ(motion->early_stop(), "") << file;
        EXPECT_EQ(fault_of_mechanism(*motion), "") << file;
    }
}

// The light weight flies on freely from the speed that the net force gave both, and so rises v²/2g further.
TEST(HardMotion, ALightPulleyWithFrictionStopsWhenItsRopeGoesSlack) {
    const auto motion =
        run_above_floor("mu = 0",
                        "pulley = { kind = 'disc', at = [0, 4], radius = 0.2 }\n"
                        "axle = { kind = 'pin', joins = ['pulley'], friction = 0.4 }\n"
                        "heavy = { kind = 'point', at = [-0.2, 1], mass = 3 }\n"
                        "light = { kind = 'point', at = [0.2, 1], mass = 1 }\n"
                        "cord = { kind = 'rope', path = ['heavy', { over = 'pulley', turn = 'clockwise' }, 'light'] }",
                        3);
    const double acceleration = (2 * 9.81 - 0.4 / 0.2) / 4;
    const double at_top = std::sqrt(2 / acceleration) + std::sqrt(2 * acceleration) / 9.81;
    EXPECT_NEAR(number_at(*motion, "light_y", at_top), 2 + acceleration / 9.81, 1e-9);
    EXPECT_NEAR(number_at(*motion, "pulley_omega", at_top), 0, 1e-9);
    EXPECT_NEAR(motion->read(3).energy.total(), motion->read(0).energy.total(), 1e-9);
}

TEST(HardMotion, ABeadKeepsItsDigitsFarOutOnItsDrivenRod) {
    Settings settings = read_lesson(source_path("tests/data/reference/mechanisms/bead.spinlab")).settings;
    settings.duration = 10;
    const auto motion = run(settings);
    EXPECT_EQ(motion->early_stop(), "");
    EXPECT_NEAR(number_at(*motion, "bead_x", 10) / (0.2 * std::cosh(20) * std::cos(20)), 1, 1e-9);
}

TEST(HardMotion, ALightWheelSpinsOnWhenItLeavesTheGround) {
    const auto motion = run_above_floor("mu = 1",
                                        "wheel = { kind = 'disc', at = [8.5, 0.1], radius = 0.1, mass = 1, inertia = "
                                        "0, velocity = [2, 0], spin = -20 }",
                                        1);
    EXPECT_NEAR(number_at(*motion, "wheel_omega", 1), -20, 1e-8);
    EXPECT_NEAR(number_at(*motion, "wheel_y", 1), 0.1 - 9.81 * 0.75 * 0.75 / 2, 1e-9);
}

// A spring with no stiffness puts the fast ball among the bodies that are moved together, and does nothing else.
TEST(HardMotion, AnImpactElsewhereInTheSameInstantChangesNothing) {
    const std::string stack =
        "low = { kind = 'disc', at = [0, 0.1], radius = 0.1, mass = 1, velocity = [0, -1] }\n"
        "high = { kind = 'disc', at = [0, 0.3], radius = 0.1, mass = 3, velocity = [0, -2] }\n";
    const auto alone = run_above_floor("restitution = 0.5", stack, 0.01);
    const auto beside =
        run_above_floor("restitution = 0.5",
                        stack +
                            "fast = { kind = 'disc', at = [3, 0.1], radius = 0.1, mass = 1, velocity = [0, -9] }\n"
                            "tie = { kind = 'spring', ends = ['low', 'fast'] }",
                        0.01);
    EXPECT_NEAR(number_at(*alone, "high_vy", 0), 0.5, 1e-12);
    EXPECT_NEAR(number_at(*beside, "high_vy", 0), 0.5, 1e-12);
}

// The guide could pull the block down while the floor pushes it up, as hard as it would take to stop it dead.
TEST(HardMotion, AnImpactDoesNotClampABlockBetweenItsGuideAndTheFloor) {
    for (const double sense : {-1, 1}) {
        const auto motion = run_above_floor(
            "mu = 0",
            fmt::format("box = {{ kind = 'block', at = [0, 0.2], size = [0.8, 0.4], mass = 3, velocity = [{}, 0] }}\n"
                        "ball = {{ kind = 'disc', at = [{}, 0.2], radius = 0.2, mass = 1 }}\n"
                        "rail = {{ kind = 'guide', joins = ['box'], heading = 0, mu = 0.4 }}",
                        2 * sense, 0.6 * sense),
            0.01);
        EXPECT_NEAR(number_at(*motion, "box_vx", 0), 1.5 * sense, 1e-12);
    }
}

TEST(HardMotion, TheDistanceAlongATrackDoesNotJumpWhereALoopStartsAndEnds) {
    for (const int sense : {-1, 1}) {
        const auto motion =
            run(parse_lesson(fmt::format(R"toml(format = 2
            duration = 3
            [sliders]
            g = 0.001  # It keeps the bead on the rail, and hardly slows it.
            [parts]
            rail = {{ kind = "track", from = [0, 0], path = [{{ line = 3 }}, {{ loop = 0.5 }}, {{ line = 3 }}] }}
            bead = {{ kind = "point", on = "rail", along = {}, speed = {}, mass = 1 }}
            within = {{ kind = "gate", when = "bead_s", reaches = {} }}
            beyond = {{ kind = "gate", when = "bead_s", reaches = {} }})toml",
                                         sense > 0 ? 2 : 4 + std::numbers::pi, 2 * sense, 3 * sense, 5 * sense),
                             "loop")
                    .settings);
        EXPECT_NEAR(motion->time_of("gate", "within").value_or(0), 1.5, 1e-3);
        EXPECT_NEAR(motion->time_of("gate", "beyond").value_or(0), 2.5, 1e-3);
    }
}

TEST(HardMotion, ABlockOnTheSeamOfUnlikeTracksSaysThatItsMotionIsOpen) {
    const auto caveat_with = [](const std::string& mu) {
        return run_above_floor(
                   "mu = 0.1",
                   "next = { kind = 'track', from = [9, 0], to = [12, 0], mu = " + mu +
                       " }\n"
                       "box = { kind = 'block', at = [8.5, 0.1], size = [0.4, 0.2], mass = 1, velocity = [3, 0] }",
                   1)
            ->caveat();
    };
    EXPECT_THAT(caveat_with("0.5"), testing::HasSubstr("does not determine the motion"));
    EXPECT_THAT(caveat_with("0.1"), testing::Not(testing::HasSubstr("the motion")));
}

}  // namespace
}  // namespace spinlab::test
