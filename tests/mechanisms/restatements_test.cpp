// A restated mechanism moves as the image of the stated one. The examples are smooth, so rounding does not grow.

#include <gtest/gtest.h>

#include "app/lessons/lesson.hpp"
#include "scenes/mechanisms/mechanism_scene.hpp"
#include "tests/support/playground_soak.hpp"
#include "tests/support/restatements.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {

Mechanism one_second_example(const std::string& parts) {
    return as_mechanism(parse_lesson("format = 2\nduration = 1\n[parts]\n" + parts, "example").settings.topic())
        ->mechanism();
}

Vector2 place_of_body(const Run& motion, const std::string& body, double t) {
    return {number_at(motion, body + "_x", t), number_at(motion, body + "_y", t)};
}

/// Gives the number of restatements that apply.
std::size_t expect_same_motion_restated(const std::string& parts) {
    const Mechanism stated = one_second_example(parts);
    const auto motion = run(settings_of_mechanism(stated));
    EXPECT_EQ(motion->early_stop(), "");
    std::size_t count = 0;
    for (const Restatement& restatement : restatements()) {
        const auto restated = restatement.of(stated);
        if (!restated) continue;
        ++count;
        const Similarity& similarity = restatement.similarity;
        const auto image = run(settings_of_mechanism(*restated));
        for (const Field& part : stated.parts.items) {
            if (!part.find("mass")) continue;
            const Vector2 expected = similarity.place(place_of_body(*motion, part.key, 1));
            const Vector2 got = place_of_body(*image, restated_name(*restated, part.key), similarity.time(1));
            EXPECT_LT((got - expected).norm(), 1e-7 * similarity.scale) << restatement.name << ": " << part.key;
        }
    }
    return count;
}

TEST(Restatements, KeepTheMotionOnTracks) {
    EXPECT_EQ(expect_same_motion_restated(R"(
        floor = { kind = "track", from = [-9, 0], to = [19, 0], mu = 0.2, motor = { speed = 0.5, acceleration = 1 } }
        box = { kind = "block", on = "floor", along = 2, size = [0.4, 0.2], mass = 1, speed = -2 }
        wedge = { kind = "plate", corners = [[-4, 0], [-3, 0], [-4, 0.4]], mass = 2, velocity = [1, 0] }
        rail = { kind = "track", from = [0, 3], heading = -30, mu = 0.9, path = [{ line = 1 }, { arc = 50, radius = 1 }, { arc = -20, radius = 2 }, { line = 0.3 }, { loop = 0.3 }, { line = 9 }, { turn = 90 }, { line = 1 }] }
        ball = { kind = "disc", on = "rail", along = 0.2, radius = 0.05, mass = 1, speed = 4, rolling = true }
        )"),
              restatements().size());
}

TEST(Restatements, KeepTheMotionOfJointsSpringsAndForces) {
    EXPECT_EQ(expect_same_motion_restated(R"(
        arm = { kind = "rod", from = [0, 0], length = 1, angle = 20, mass = 1, spin = 2 }
        hinge = { kind = "pin", joins = ["arm"], at = "arm.from", stiffness = 9, twist = 30, damping = 0.2, friction = 0.1 }
        sign = { kind = "block", at = [3, 0], size = [0.6, 0.2], angle = 15, mass = 2, inertia = 0.3, centre = [3.1, 0] }
        coil = { kind = "spring", ends = ["sign.left", { body = "arm", along = 0.7 }], stiffness = 5, damping = 1, length = 1.5 }
        push = { kind = "force", at = "sign.right", force = [1, 9], torque = -1, follows = true, start = 0.2, until = 0.7 }
        crank = { kind = "disc", at = [6.1, 0], radius = 0.2, mass = 1, solid = false }
        drive = { kind = "pin", joins = ["crank"], at = [6, 0], motor = [{ speed = 2, acceleration = 1 }, { by = 40, start = 0.1, until = 0.6 }] }
        bead = { kind = "point", at = [6.3, 0], mass = 1 }
        wire = { kind = "guide", joins = ["bead", "crank"], motor = [{ speed = 0.2, acceleration = 0.3 }, { by = 0.1, until = 0.5 }] }
        )"),
              restatements().size() - 1);
}

TEST(Restatements, KeepTheMotionOfRopes) {
    EXPECT_EQ(expect_same_motion_restated(R"(
        wheel = { kind = "disc", at = [0, 3], radius = 0.2, mass = 1 }
        axle = { kind = "pin", joins = ["wheel"] }
        load = { kind = "point", at = [-0.4, 1], mass = 1 }
        cord = { kind = "rope", path = ["load", { over = "wheel", turn = "clockwise", radius = 0.1 }, { at = [2, 0], pull = 11 }] }
        bob = { kind = "point", at = [5.3, 2.5], mass = 1 }
        string = { kind = "rope", path = [[5, 3], "bob"], slack = 0.2 }
        )"),
              restatements().size() - 1);
}

TEST(Restatements, KeepTheMotionOnASmoothCurveAndDoNotTurnIt) {
    EXPECT_EQ(expect_same_motion_restated(R"(
        hill = { kind = "track", through = [[0, 1], [1, 0.3], [2, 0], [4, 0.6]], mu = 0.1 }
        ball = { kind = "disc", at = [0.8, 0.7], radius = 0.1, mass = 1 }
        )"),
              restatements().size() - 2);
}

TEST(Restatements, RefuseAFormula) {
    const Mechanism stated = one_second_example("bob = { kind = 'point', at = ['1 / 3', 0], mass = 1 }");
    EXPECT_THROW(std::ignore = restatements().front().of(stated), std::invalid_argument);
}

}  // namespace
}  // namespace spinlab::test
