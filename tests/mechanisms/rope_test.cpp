// Ropes that lift off their pulleys, come back to them, or are kept taut by a hand.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numbers>

#include "app/lessons/lesson.hpp"
#include "tests/support/mechanism_soak.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {

using std::numbers::pi;

std::unique_ptr<Run> run_with_rope(const std::string& parts, double g, double duration) {
    auto motion =
        run(parse_lesson(fmt::format("format = 2\nduration = {}\n[sliders]\ng = {}\n[parts]\n{}", duration, g, parts),
                         "rope")
                .settings);
    EXPECT_EQ(motion->early_stop(), "");
    EXPECT_EQ(energy_fault_of_mechanism(*motion), "");
    return motion;
}

/// The string hangs from the origin and touches a peg of radius 0.05 m at the depth 0.6 m. There it bends left through
/// 60°, and 0.4 m more lead to the bob.
std::string galileos_pendulum(const std::string& peg) {
    return "peg = { kind = 'disc', at = [-0.05, -0.6], radius = 0.05, " + peg +
           " }\n"
           "bob = { kind = 'point', mass = 1, at = ['-0.05 + 0.05 * cos(60) - 0.4 * sin(60)', "
           "'-0.6 - 0.05 * sin(60) - 0.4 * cos(60)'] }\n"
           "cord = { kind = 'rope', path = [[0, 0], { over = 'peg', turn = 'clockwise' }, 'bob'] }\n"
           "turn = { kind = 'gate', when = 'bob_vx', reaches = 0 }\n";
}

TEST(Rope, APendulumSwingsClearOfAPegToItsOwnHeightAndBack) {
    const double length = 0.6 + 0.05 * std::numbers::pi / 3 + 0.4;
    const double depth = 0.6 + 0.05 * std::sqrt(0.75) + 0.2;
    for (const std::string peg :
         {"mass = 1 }\nfix = { kind = 'weld', joins = ['peg']", "mass = 1 }\naxle = { kind = 'pin', joins = ['peg']",
          "mass = 0 }\naxle = { kind = 'pin', joins = ['peg']"}) {
        SCOPED_TRACE(peg);
        const auto motion = run_with_rope(galileos_pendulum(peg), 9.81, 20);
        const double far_side = motion->time_of("gate", "turn").value_or(0);
        EXPECT_NEAR(number_at(*motion, "bob_x", far_side), std::sqrt(length * length - depth * depth), 1e-9);
        EXPECT_NEAR(number_at(*motion, "cord_tension1", far_side), 9.81 * depth / length, 1e-8);
        EXPECT_EQ(number_at(*motion, "cord_tension1", far_side), number_at(*motion, "cord_tension2", far_side));
        EXPECT_NEAR(number_at(*motion, "bob_x", 10 * far_side), number_at(*motion, "bob_x", 0), 1e-9);
        EXPECT_THAT(event_names(motion->events()), testing::ElementsAre("gate"));
    }
}

// With no weight the bob keeps its speed. It unwinds a quarter turn, circles the origin, and winds up the other way.
TEST(Rope, AWhirledBobComesBackToItsPegFromTheOtherSide) {
    const auto motion = run_with_rope(
        "peg = { kind = 'disc', at = [-0.1, -1], radius = 0.1, mass = 1 }\n"
        "fix = { kind = 'weld', joins = ['peg'] }\n"
        "bob = { kind = 'point', mass = 1, at = [-0.6, -1.1], velocity = [0, -1] }\n"
        "cord = { kind = 'rope', path = [[0, 0], { over = 'peg', turn = 'clockwise' }, 'bob'] }\n",
        0, 12);
    const double below_peg = 0.5 + 0.1 * pi / 2;
    const double lifts_off = (below_peg * below_peg - 0.5 * 0.5) / (2 * 0.1);
    const double lands = lifts_off + (1 + below_peg) * (2 * pi - 2 * std::atan(0.1));
    const double later = lands + 0.5;
    EXPECT_NEAR(number_at(*motion, "cord_tension2", lands - 1e-6), 1 / (1 + below_peg), 1e-9);
    EXPECT_NEAR(number_at(*motion, "cord_tension2", later), 1 / std::sqrt(below_peg * below_peg - 2 * 0.1 * 0.5), 1e-8);
    EXPECT_NEAR(number_at(*motion, "bob_speed", later), 1, 1e-9);
}

TEST(Rope, AHandKeepsUpWithAWeightThatIsThrownTowardALightPulley) {
    const auto motion = run_with_rope(
        "wheel = { kind = 'disc', at = [0, 0], radius = 0.1 }\n"
        "axle = { kind = 'pin', joins = ['wheel'] }\n"
        "weight = { kind = 'point', mass = 2, at = [0.1, -3], velocity = [0, 2] }\n"
        "cord = { kind = 'rope', path = [{ at = [-2, 0], pull = 12 }, { over = 'wheel', turn = 'clockwise' }, "
        "'weight'] }",
        10, 2);
    EXPECT_NEAR(number_at(*motion, "weight_vy", 2), 2 - 4 * 2, 1e-9);
    EXPECT_NEAR(number_at(*motion, "wheel_omega", 0), 20, 1e-9);
    EXPECT_NEAR(number_at(*motion, "wheel_omega", 2), -60, 1e-9);
}

TEST(Rope, ACrateThatTumblesOverItsPulleyFallsOn) {
    Settings settings = read_lesson(source_path("tests/data/reference/mechanisms/table-pulley.spinlab")).settings;
    settings.set("m", 4);
    settings.duration = 5;
    const auto motion = run(settings);
    EXPECT_EQ(motion->early_stop(), "");
    EXPECT_EQ(energy_fault_of_mechanism(*motion), "");
    EXPECT_LT(number_at(*motion, "crate_y", 5), -10);
}

}  // namespace
}  // namespace spinlab::test
