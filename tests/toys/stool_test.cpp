#include <gmock/gmock.h>

#include <numbers>

#include "tests/support/random_settings.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {
using std::numbers::pi;

TEST(Stool, TheWheelAndTheStoolKeepTheirAngularMomentumAboutTheAxis) {
    Random random(1);
    for (int i = 0; i < 20; ++i) {
        const auto motion = run(random_settings(settings_of("stool").scene(), random));
        const auto momentum = [&](double t) {
            double sum = 0;
            for (const RigidBody& body : motion->picture(t, 0).bodies)
                sum += (body.inertia * body.spin + body.mass * body.centre.cross(body.velocity)).z();
            return sum;
        };
        for (const double t : {1.2, 1.7, 3.5}) {
            EXPECT_NEAR(momentum(t), momentum(0), 1e-9) << call_for(motion->settings());
            EXPECT_NEAR(number_at(*motion, "wheel_spin", t), motion->settings()["spin"], 1e-9);
        }
    }
}

TEST(Stool, TheSwingIsNotSteppedOverInALongRun) {
    const auto motion = run_of("stool", "tilt_from=0 tilt_to=180", 3600);
    EXPECT_EQ(number_at(*motion, "omega", 1), 0);
    EXPECT_NEAR(number_at(*motion, "tilt", 1.5), pi / 2, 1e-11);
    EXPECT_NEAR(number_at(*motion, "omega", 3600), 2 * 2.5 * 0.33 * 0.33 * 20 / (3 + 2.5 * 0.25), 1e-10);
}

}  // namespace
}  // namespace spinlab::test
