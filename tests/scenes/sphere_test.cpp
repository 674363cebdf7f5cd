#include <gmock/gmock.h>

#include <Eigen/Geometry>
#include <numbers>

#include "tests/support/random.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {
using std::numbers::pi;
using testing::ElementsAre;

/// The time until it rolls, from the columns at the start.
double textbook_roll_time(const Run& run) {
    const Settings& settings = run.settings();
    const Vector3 slip = vector_at(run, "v", 0) + vector_at(run, "w", 0).cross(Vector3(0, 0, -settings["radius"]));
    return slip.norm() / (settings["mu"] * settings["g"] * (1 + settings["beta"]));
}

/// Balls from a grain to a boulder, each run for long enough to roll.
std::vector<Settings> random_shots(int count) {
    Random random(2);
    std::vector<Settings> shots(count, settings_of("sphere"));
    for (Settings& shot : shots) {
        const double speed = random.magnitude(0.02, 8);
        shot.set("radius", random.magnitude(1e-3, 30));
        shot.set("mass", random.magnitude(1e-5, 1e5));
        shot.set("g", random.between(1.6, 25));
        shot.set("beta", random.magnitude(1, 20));
        shot.set("mu", random.magnitude(0.01, 2));
        shot.set("mu_s", shot["mu"] * random.between(1, 2));
        shot.set("v0x", speed * random.between(-1, 1));
        shot.set("v0y", speed * random.between(-1, 1));
        shot.set("spin", speed / shot["radius"] * random.between(0, 1.2));
        shot.set("spin_theta", random.between(0, 360));
        shot.set("spin_phi", random.between(0, 180));
        shot.duration = textbook_roll_time(*run(shot)) * random.between(1.1, 4);
    }
    return shots;
}

double total_energy(const Run& run, double t) { return run.read(t).energy.total(); }

/// Positions and velocities map by `map`. A spin, being a cross product, also takes the sign of its determinant.
void expect_mapped(const Run& original, const Run& image, const Eigen::Matrix3d& map, double sign) {
    const double r = original.settings()["radius"];
    const double speed = vector_at(original, "v", 0).norm() + r * vector_at(original, "w", 0).norm();
    for (const double t : {0.2 * original.end(), original.end()}) {
        const auto miss = [&](const std::string& prefix, double factor) {
            return (factor * map.lazyProduct(vector_at(original, prefix, t)) - vector_at(image, prefix, t)).norm();
        };
        EXPECT_LT(miss("", 1), 1e-11 * speed * t);
        EXPECT_LT(miss("v", 1), 1e-11 * speed);
        EXPECT_LT(miss("w", sign), 1e-11 * speed / r);
        EXPECT_LT(miss("q", sign), 1e-11 * (1 + speed * t / r));
    }
}

TEST(AnySphere, SlipsOnceAndRollsFromTheTextbookTime) {
    for (const Settings& shot : random_shots(300)) {
        const auto motion = run(shot);
        ASSERT_THAT(event_names(motion->events()), ElementsAre("slip", "roll"));
        EXPECT_NEAR(motion->events()[1].t / textbook_roll_time(*motion), 1, 1e-12);
        EXPECT_EQ(number_at(*motion, "friction", shot.duration), 0);
        EXPECT_EQ(number_at(*motion, "slip", shot.duration), 0);
    }
}

TEST(AnySphere, KeepsEnergyPlusHeatAndItsSpinAboutTheNormal) {
    for (const Settings& shot : random_shots(150)) {
        const auto motion = run(shot);
        for (const double share : {0.07, 0.3, 0.66, 1.0}) {
            const double t = share * shot.duration;
            EXPECT_NEAR(total_energy(*motion, t) / total_energy(*motion, 0), 1, 1e-12);
            EXPECT_EQ(number_at(*motion, "wz", t), number_at(*motion, "wz", 0));
        }
    }
}

TEST(AnySphere, TurningTheStartTurnsTheRun) {
    Random random(4);
    for (const Settings& shot : random_shots(60)) {
        const double angle = random.between(-pi, pi);
        const Eigen::Matrix3d turn = Eigen::AngleAxisd(angle, Vector3::UnitZ()).matrix();
        const Vector3 velocity = turn.lazyProduct(Vector3(shot["v0x"], shot["v0y"], 0));
        Settings turned = shot;
        turned.set("v0x", velocity.x());
        turned.set("v0y", velocity.y());
        turned.set("spin_theta", shot["spin_theta"] + angle * 180 / pi);
        expect_mapped(*run(shot), *run(turned), turn, 1);
    }
}

TEST(AnySphere, MirroringTheStartMirrorsTheRun) {
    for (const Settings& shot : random_shots(60)) {
        Settings mirrored = shot;
        mirrored.set("v0y", -shot["v0y"]);
        mirrored.set("spin_theta", 180 - shot["spin_theta"]);
        mirrored.set("spin_phi", 180 - shot["spin_phi"]);
        expect_mapped(*run(shot), *run(mirrored), Vector3(1, -1, 1).asDiagonal(), -1);
    }
}

TEST(AnySphere, AgreesWithItsTheory) {
    for (const Settings& shot : random_shots(60)) {
        const auto theory = run(shot)->theory();
        ASSERT_FALSE(theory.empty());
        for (const Prediction& prediction : theory) {
            EXPECT_EQ(prediction.failed_premise, "");
            EXPECT_NEAR(prediction.simulated.value(), prediction.predicted,
                        1e-11 * (1 + std::abs(prediction.predicted)));
        }
    }
}

TEST(AnySphere, SpunToRollNeverSlips) {
    for (Settings shot : random_shots(200)) {
        shot.scene().actions.at(0).apply(shot);
        const auto motion = run(shot);
        EXPECT_TRUE(motion->events().empty());
        EXPECT_EQ(outcome_of(*motion, "roll_time"), Cell(0.0));
    }
}

TEST(Sphere, RunsToTheEndAtEveryCornerOfItsLimits) {
    const std::array<std::string_view, 7> names{"mu", "beta", "spin", "v0x", "radius", "mass", "g"};
    for (unsigned corner = 0; corner < 1U << names.size(); ++corner) {
        Settings settings = settings_of("sphere");
        for (std::size_t i = 0; i < names.size(); ++i) {
            const Range limits = settings.scene().find_setting(names[i])->limits;
            settings.set(names[i], (corner >> i) % 2 == 1 ? limits.high : limits.low);
        }
        for (const double duration : {duration_limits.low, duration_limits.high}) {
            settings.duration = duration;
            const auto motion = run(settings);
            EXPECT_EQ(motion->early_stop(), "") << corner;
            EXPECT_LT(motions_of(*motion).front().steps.size(), 100U) << corner;
        }
    }
}

TEST(Sphere, BowledWithNoSpinKeepsFiveSeventhsOfItsSpeedAndEnergy) {
    const auto motion = run_of("sphere", "mu=0.13 spin=0 v0x=-2.1 v0y=2.8 radius=0.109 mass=7 g=9.81", 3);
    const auto outcome = [&](std::string_view name) { return std::get<double>(outcome_of(*motion, name)); };
    EXPECT_NEAR(outcome("roll_time"), 1 / (0.13 * 9.81), 1e-13);
    EXPECT_NEAR(outcome("final_speed"), 2.5, 1e-13);
    EXPECT_NEAR(outcome("final_heading"), std::atan2(4, -3), 1e-13);
    EXPECT_NEAR(outcome("energy_lost"), 2.0 / 7, 1e-13);
}

TEST(Sphere, WithJustEnoughBackspinStopsDeadAndHasNoHeading) {
    const auto motion = run_of("sphere", "mu=0.3 spin=25 spin_theta=270 spin_phi=90 v0x=1.3 v0y=0 radius=0.13", 3);
    EXPECT_EQ(outcome_of(*motion, "final_speed"), Cell(0.0));
    EXPECT_EQ(outcome_of(*motion, "final_heading"), Cell());
    EXPECT_NEAR(std::get<double>(outcome_of(*motion, "energy_lost")), 1, 1e-13);
}

TEST(Sphere, OnIceSlipsForEverAndItsTheorySaysWhyItDoesNotApply) {
    const auto motion = run_of("sphere", "mu=0 v0x=0.7 v0y=-0.2", 30);
    EXPECT_NEAR(number_at(*motion, "x", 30), 21, 1e-12);
    EXPECT_EQ(word_at(*motion, "regime", 30), "slipping");
    EXPECT_EQ(outcome_of(*motion, "roll_time"), Cell());
    EXPECT_EQ(outcome_of(*motion, "energy_lost"), Cell(0.0));
    EXPECT_NE(motion->theory().at(0).failed_premise, "");
}

TEST(Sphere, AtRestOrSpunLikeATopStaysPut) {
    for (const char* start : {"spin=0", "spin=0 mu=0", "spin=40 spin_phi=0", "spin=40 spin_phi=180"}) {
        const auto motion = run_of("sphere", std::string("v0x=0 v0y=0 radius=0.21 ") + start, 100);
        EXPECT_TRUE(motion->events().empty()) << start;
        EXPECT_EQ((vector_at(*motion, "", 100) - Vector3(0, 0, 0.21)).norm(), 0) << start;
        EXPECT_EQ(outcome_of(*motion, "energy_lost"), Cell(0.0)) << start;
    }
}

TEST(Sphere, OpensOnATrackThatSlipsAndThenRolls) {
    const auto motion = run_of("sphere");
    const auto stretches = motion->contacts().front().stretches;
    ASSERT_EQ(stretches.size(), 2U);
    EXPECT_EQ(stretches[0].regime, Regime::slipping);
    EXPECT_EQ(stretches[1].regime, Regime::rolling);
    EXPECT_GT(vector_at(*motion, "v", 0).normalized().cross(vector_at(*motion, "v", motion->end()).normalized()).norm(),
              0.3);
}

}  // namespace
}  // namespace spinlab::test
