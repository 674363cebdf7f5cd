#include <gmock/gmock.h>

#include "app/lessons/gallery/gallery.hpp"
#include "app/workbench/design.hpp"
#include "scenes/mechanisms/mechanism_run.hpp"
#include "scenes/mechanisms/pushes/pushes.hpp"
#include "tests/presenter/hand.hpp"
#include "tests/support/mechanism_soak.hpp"

namespace spinlab::test {
namespace {

constexpr const char* hanging_bob = R"(
bob = { kind = 'disc', at = [0, '-L'], radius = 0.05, mass = 1 }
string = { kind = 'rope', path = [[0, 0], 'bob'] }
[sliders]
L = 1)";

TEST(Pushing, APendulumIsPulledAsideOnItsCircle) {
    Hand hand(hanging_bob);
    ASSERT_TRUE(hand.drag({0, -1}, {0.3, -0.4}));
    EXPECT_NEAR(hand.place_of("bob").norm(), 1, 1e-9);
    EXPECT_NEAR(hand.place_of("bob").x(), 0.6, 0.01);
    EXPECT_NEAR(number_at(hand.run(), "string_tension1", 0), -9.81 * hand.place_of("bob").y(), 1e-8);
}

TEST(Pushing, AWheelSlidesUpItsSlopeAndStopsAtItsEnd) {
    Hand hand(R"(
slope = { kind = 'track', from = [0, 1.5], to = [2, 0], mu = 1 }
wheel = { kind = 'disc', on = 'slope', along = 1.5, radius = 0.1, mass = 1 })");
    const Vector2 first = hand.place_of("wheel");
    hand.drag(first, first + Vector2(-0.4, 0.3) + Vector2(0.3, 0.4));
    EXPECT_NEAR((hand.place_of("wheel") - first - Vector2(-0.4, 0.3)).norm(), 0, 0.01);
    EXPECT_NEAR(number_at(hand.run(), "wheel_a", 0), 9.81 * 0.6 / 1.5, 1e-9);
    hand.drag(hand.place_of("wheel"), {-1, 3});
    EXPECT_NEAR((hand.place_of("wheel") - Vector2(0.06, 1.58)).norm(), 0, 0.01);
}

TEST(Pushing, TheOtherWeightOfAnAtwoodMachineFollowsBothWays) {
    for (const double by : {0.3, -0.3}) {
        Hand hand(R"(
pulley = { kind = 'disc', at = [0, 0], radius = 0.2, mass = 1 }
axle = { kind = 'pin', joins = ['pulley'] }
a = { kind = 'block', at = [-0.2, -1], size = [0.2, 0.2], mass = 1 }
b = { kind = 'block', at = [0.2, -1], size = [0.2, 0.2], mass = 1 }
rope = { kind = 'rope', path = ['a', { over = 'pulley', turn = 'clockwise' }, 'b'] })");
        hand.drag({-0.2, -1}, {-0.2, -1 + by});
        EXPECT_NEAR(hand.place_of("a").y(), -1 + by, 0.01);
        EXPECT_NEAR(hand.place_of("a").y() + hand.place_of("b").y(), -2, 1e-9);
    }
}

TEST(Pushing, ALinkageKeepsItsLengthsAndASpringIsStretched) {
    Hand hand(R"(
upper = { kind = 'rod', from = [0, 0], length = 1, angle = -90, mass = 1 }
lower = { kind = 'rod', from = [0, -1], to = [0, -2], mass = 1 }
top = { kind = 'pin', joins = ['upper'], at = [0, 0], stiffness = 3 }
knee = { kind = 'pin', joins = ['upper', 'lower'], at = [0, -1] }
tip = { kind = 'trace', at = { body = 'lower', at = [0, -2] } }
spring = { kind = 'spring', ends = [[-1, -2], 'lower.to'], stiffness = 10 })");
    hand.drag({0, -1.9}, {1, -1});
    EXPECT_NEAR(hand.place_of("upper").norm(), 0.5, 1e-9);
    EXPECT_NEAR((hand.place_of("tip") - 2 * hand.place_of("upper")).norm(), 1, 1e-9);
    EXPECT_NEAR((hand.place_of("tip") - Vector2(1, -1)).norm(), 0.1, 0.02);
    EXPECT_NEAR(number_at(hand.run(), "spring_force", 0), 10 * ((hand.place_of("tip") - Vector2(-1, -2)).norm() - 1),
                1e-8);
}

TEST(Pushing, ABallIsLiftedOffTheFloorButStopsAtAWall) {
    Hand hand(R"(
floor = { kind = 'track', from = [-1, 0], to = [1, 0] }
wall = { kind = 'track', from = [1, 0], to = [1, 2] }
ball = { kind = 'disc', at = [0, 0.1], radius = 0.1, mass = 1 })");
    hand.drag({0, 0.1}, {1.5, 0.6});
    EXPECT_NEAR(hand.place_of("ball").x(), 0.9, 1e-9);
    EXPECT_NEAR(hand.place_of("ball").y(), 0.6, 0.01);
}

TEST(Pushing, ASliderThatSaysTheSameIsMoved) {
    Hand hand(settings_of("pendulum"));
    hand.drag(hand.place_of("bob"), {0.6 * std::sin(0.7), -0.6 * std::cos(0.7)});
    EXPECT_NEAR(hand.now.settings["theta"], 40.1, 1);
    EXPECT_EQ(hand.now.settings["L"], 0.6);
    EXPECT_TRUE(hand.now.settings.pushed.items.empty());
}

TEST(Pushing, TheSpheresArrowsMoveItsSliders) {
    Hand hand(settings_of("sphere"));
    const Settings first = hand.now.settings;
    const figure::Point centre = hand.drawn->lens.project(hand.picture.bodies.front().centre);
    ASSERT_TRUE(hand.drag_on_page(hand.tip_of("v"), (hand.tip_of("v") - centre) / 2));
    EXPECT_NEAR(hand.now.settings["v0x"], 1.5 * first["v0x"], 0.1);
    EXPECT_NEAR(hand.now.settings["v0y"], 1.5 * first["v0y"], 0.1);
    EXPECT_EQ(hand.now.settings["spin"], first["spin"]);
    const Settings second = hand.now.settings;
    ASSERT_TRUE(hand.drag_on_page(hand.tip_of("ω"), {0, -40}));
    EXPECT_LT(hand.now.settings["spin_phi"], first["spin_phi"]);
    EXPECT_EQ(hand.now.settings["v0x"], second["v0x"]);
}

TEST(Pushing, AVelocityGoesWhereTheRopeLetsIt) {
    Hand hand(hanging_bob);
    hand.drag({0, -1}, {0.2, -1.2}, true);
    EXPECT_GT(number_at(hand.run(), "bob_vx", 0), 0);
    EXPECT_NEAR(number_at(hand.run(), "heat", 0), 0, 1e-12);
}

TEST(Pushing, AFlickChangesOnlyTheFutureAndIsSaved) {
    Hand hand(hanging_bob);
    hand.look(1);
    hand.drag({0, -1}, {0.2, -1});
    const std::vector<mechanism::PushedBlow> blows = mechanism::pushed_blows(hand.now.settings);
    ASSERT_EQ(blows.size(), 1U);
    EXPECT_EQ(number_at(hand.run(), "bob_x", 0.99), 0);
    EXPECT_NEAR(number_at(hand.run(), "bob_vx", 1), blows.front().impulse.x(), 1e-12);

    const Lesson again = parse_lesson(lesson_text(Lesson(hand.now.settings)), "file");
    EXPECT_EQ(run(again.settings)->row(2), hand.run().row(2));
    EXPECT_EQ(run(workbench::editable_copy(hand.now.settings))->row(2), hand.run().row(2));
    hand.look(0.5);
    hand.choose("move_blow");
    EXPECT_EQ(hand.run().time_of("blow"), 0.5);
    hand.choose("remove_blow");
    EXPECT_TRUE(hand.now.settings.pushed.items.empty());
}

TEST(Pushing, ARunThatReusesTheOneBeforeIsTheSameBitForBit) {
    const Settings plain = settings_of("dominoes");
    const auto flicked = [&](double impulse) {
        return mechanism::with_blow(plain, {{}, {"last"}, 0.55, {-impulse, 0}});
    };
    const auto rows_of = [](const spinlab::Run& motion) {
        return std::tuple(motion.row(0.3), motion.row(0.55), motion.row(motion.end()), motion.events().size());
    };
    const auto fresh = rows_of(*run(flicked(2e-3)));
    const auto earlier = run(flicked(1e-3));
    const auto later = run(flicked(2e-3));
    const auto legs_of = [](const spinlab::Run& motion) {
        return dynamic_cast<const mechanism::MechanismRun&>(motion).rehearsal().legs;
    };
    EXPECT_GT(legs_of(*later).size(), 5U);
    EXPECT_EQ(legs_of(*later), legs_of(*earlier));
    EXPECT_EQ(rows_of(*later), fresh);
    EXPECT_NE(rows_of(*earlier), fresh);
}

TEST(Pushing, WhatDoesNotFitTheMechanismIsRefusedWithItsLine) {
    for (const char* pushed : {"other = { kind = 'point', at = [0, 0] }", "bob = { kind = 'rod' }",
                               "j = { kind = 'blow', at = 'nobody', impulse = [1, 0] }"}) {
        try {
            std::ignore =
                parse_lesson("format = 2\nscene = 'pendulum'\n[settings.pushed]\n" + std::string(pushed), "file");
            ADD_FAILURE() << pushed;
        } catch (const InputError& error) {
            EXPECT_THAT(error.what(), testing::HasSubstr("line 4"));
        }
    }
}

TEST(Pushing, EverySceneStaysSoundWhateverIsDragged) {
    std::vector<Settings> all;
    for (const Scene& scene : catalogue()) all.emplace_back(scene);
    for (const EmbeddedFile& file : gallery_files()) all.push_back(settings_of(file.name));
    for (const Settings& settings : all) {
        SCOPED_TRACE(settings.topic().name);
        Hand hand(settings);
        for (const double share : {0.0, 0.3}) {
            hand.look(share * hand.run().end());
            for (std::size_t i = 0; i < std::min<std::size_t>(hand.picture.bodies.size(), 3); ++i) {
                const RigidBody& body = hand.picture.bodies[i];
                hand.drag_on_page(hand.drawn->lens.project(body.drawn_as * body.centre), {i == 1 ? -70 : 60, -40});
                ASSERT_FALSE(hand.now.settings.refusal());
            }
        }
        if (!is_builtin(settings.topic())) {
            EXPECT_EQ(energy_fault_of_mechanism(hand.run()), "") << lesson_text(Lesson(hand.now.settings));
        }
    }
}

}  // namespace
}  // namespace spinlab::test
