// Belts and gears whose axles move.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "app/lessons/lesson.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {

std::unique_ptr<Run> run_with_belt(const std::string& parts, double duration) {
    auto motion = run(
        parse_lesson(fmt::format("format = 2\nduration = {}\n[sliders]\ng = 0\n[parts]\n{}", duration, parts), "belt")
            .settings);
    EXPECT_EQ(motion->early_stop(), "");
    return motion;
}

/// An arm of 0.3 m and 1 kg carries a disc of 0.1 m and 1 kg round a fixed one of 0.2 m.
std::string planet_gear(bool is_crossed, const std::string& drive) {
    return fmt::format(R"(
        sun = {{ kind = "disc", at = [0, 0], radius = 0.2, mass = 1 }}
        clamp = {{ kind = "weld", joins = ["sun"] }}
        arm = {{ kind = "rod", from = [0, 0], to = [0.3, 0], mass = 1, solid = false }}
        planet = {{ kind = "disc", at = [0.3, 0], radius = 0.1, mass = 1, solid = false }}
        axle = {{ kind = "pin", joins = ["planet", "arm"] }}
        teeth = {{ kind = "belt", joins = ["sun", "planet"], crossed = {} }}
        {})",
                       is_crossed, drive);
}

void expect_conserved(const Run& motion, std::initializer_list<std::string_view> columns) {
    for (const double t : {motion.end() / 3, motion.end()}) {
        EXPECT_NEAR(motion.read(t).energy.total(), motion.read(0).energy.total(), 1e-9) << t;
        for (const std::string_view column : columns)
            EXPECT_NEAR(number_at(motion, column, t), number_at(motion, column, 0), 1e-9) << column << " at " << t;
    }
}

TEST(Belt, APlanetKeepsItsRatioThroughManyTurns) {
    // The pin that lets go starts a new leg of the run, which must remember the turns so far.
    const std::string drive =
        R"(drive = { kind = "pin", joins = ["arm"], at = [0, 0], motor = { speed = 5 }, until = 3 }
        hub = { kind = "pin", joins = ["arm"], at = [0, 0], start = 3 })";
    for (const auto& [is_crossed, ratio] : {std::pair(true, 1 + 2.0), {false, 1 - 2.0}}) {
        const auto motion = run_with_belt(planet_gear(is_crossed, drive), 8);
        EXPECT_NEAR(number_at(*motion, "planet_omega", 0), 5 * ratio, 1e-10);
        EXPECT_NEAR(number_at(*motion, "planet_angle", 8), 40 * ratio, 1e-8);
    }
}

TEST(Belt, ATorqueOnTheArmDrivesThePlanetAndLoadsTheSun) {
    const auto motion = run_with_belt(planet_gear(true, R"(hub = { kind = "pin", joins = ["arm"], at = [0, 0] }
        turn = { kind = "force", at = "arm", torque = 0.33 })"),
                                      2);
    const double alpha = 0.33 / (0.09 / 3 + 0.09 + 0.005 * 3 * 3);
    EXPECT_NEAR(number_at(*motion, "arm_angle", 2), 2 * alpha, 1e-9);
    const double tooth_force = 0.005 * 3 * alpha / 0.1;
    EXPECT_NEAR(number_at(*motion, "teeth_torque", 1), 0.2 * tooth_force, 1e-9);
    EXPECT_NEAR(number_at(*motion, "clamp_fy", 0), -tooth_force, 1e-9);
}

TEST(Belt, FreeDiscsKeepTheirEnergyAndMomentaAsTheyCircleAndPart) {
    for (const std::string crossed : {"true", "false"}) {
        const auto motion = run_with_belt(R"(
            a = { kind = "disc", at = [0, 0], radius = 0.2, mass = 2, centre = [0.05, 0.02], velocity = [0.1, -0.5] }
            b = { kind = "disc", at = [1, 0], radius = 0.1, mass = 1, centre = [1, 0.03], velocity = [0.3, 2] }
            tie = { kind = "spring", ends = ["a", "b"], stiffness = 30 }
            band = { kind = "belt", joins = ["a", "b"], crossed = )" +
                                              crossed + " }",
                                          6);
        expect_conserved(*motion, {"px", "py", "L"});
        for (const RigidBody& body : motion->picture(4, 0).bodies) {
            Vector3 force = Vector3::Zero();
            for (const Arrow& load : body.loads)
                force += load.quantity == Quantity::force ? load.value : Vector3::Zero();
            EXPECT_LT((force - body.mass * body.acceleration).norm(), 1e-9);
        }
    }
}

TEST(Belt, DiscsOnOneAxisAreMeasuredAgainstTheRoom) {
    const auto motion = run_with_belt(R"(
        a = { kind = "disc", at = [1, 1], radius = 0.2, mass = 1, spin = 3, solid = false }
        b = { kind = "disc", at = [1, 1], radius = 0.1, mass = 1 }
        first = { kind = "pin", joins = ["a"] }
        second = { kind = "pin", joins = ["b"] }
        band = { kind = "belt", joins = ["a", "b"], crossed = true })",
                                      2);
    EXPECT_NEAR(number_at(*motion, "b_angle", 2), -12, 1e-10);
    EXPECT_NEAR(number_at(*motion, "first_force", 1), 0, 1e-12);
}

}  // namespace
}  // namespace spinlab::test
