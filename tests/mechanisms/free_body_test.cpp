// The bodies that a picture declares must obey Newton's laws with the loads that it draws.

#include <gtest/gtest.h>

#include <filesystem>

#include "app/lessons/lesson.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {

void expect_balance(const RigidBody& body, double tolerance) {
    Vector3 force = -body.mass * body.acceleration;
    Vector3 torque = -body.inertia * body.angular_acceleration - body.spin.cross(body.inertia * body.spin);
    double size = 1 + (body.inertia * body.spin).norm() * body.spin.norm();
    for (const Arrow& load : body.loads) {
        if (load.quantity == Quantity::force) force += load.value;
        torque += body.torque_of(load);
        size += load.value.norm();
    }
    EXPECT_LT(force.norm(), tolerance * size) << body.label;
    EXPECT_LT(body.along ? std::abs(torque.y()) : torque.norm(), tolerance * size) << body.label;
}

void expect_true_bodies(const spinlab::Run& motion) {
    for (const double share : {0.013, 0.31, 0.77, 0.98}) {
        const double t = share * motion.end();
        SCOPED_TRACE(t);
        const Energy energy = motion.read(t).energy;
        // The forces of a short step are averages, over which the bodies turn a little.
        const bool is_approximate = std::ranges::any_of(motion.approximate_stretches(), [&](const Range& stretch) {
            return t >= stretch.low && t <= stretch.high;
        });
        double kinetic = 0;
        for (const RigidBody& body : motion.picture(t, 0).bodies) {
            expect_balance(body, is_approximate ? 0.05 : 1e-8);
            kinetic += body.translation_energy() + body.rotation_energy();
        }
        EXPECT_NEAR(kinetic, energy.kinetic + energy.rotational, 1e-9 * (1 + kinetic));
    }
}

TEST(FreeBody, AddsUpInEveryPreset) {
    for (const Scene& scene : catalogue()) {
        for (const Preset& preset : scene.presets) {
            SCOPED_TRACE(std::string(scene.name) + " " + std::string(preset.name));
            expect_true_bodies(*run(scene.settings_for(preset)));
        }
    }
    expect_true_bodies(*run_of("incline", "rolling_resistance=0.05 radius=0.02"));
    expect_true_bodies(*run_of("atwood", "axle_torque=0.01"));
}

TEST(FreeBody, AddsUpInEveryReferenceMechanism) {
    int count = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator(source_path("tests/data/reference"))) {
        if (file.path().extension() != ".spinlab") continue;
        SCOPED_TRACE(file.path().string());
        Settings settings = read_lesson(file.path()).settings;
        settings.duration = std::min(settings.duration, 20.0);
        expect_true_bodies(*run(settings));
        ++count;
    }
    EXPECT_GT(count, 30);
}

TEST(FreeBody, OfADiscHasItsRollingResistance) {
    expect_true_bodies(*run(parse_lesson(R"(format = 2
        [parts]
        floor = { kind = "track", from = [-9, 1], to = [9, 0], mu = 0.4, rolling_resistance = 0.02 }
        wheel = { kind = "disc", on = "floor", along = 1, radius = 0.2, mass = 2 })",
                                         "file")
                                .settings));
}

}  // namespace
}  // namespace spinlab::test
