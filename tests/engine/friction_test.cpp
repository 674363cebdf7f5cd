#include <gmock/gmock.h>

#include <numbers>

#include "tests/engine/models.hpp"
#include "tests/support/random.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {
using std::numbers::pi;
using testing::ElementsAre;

/// What the user is told of a run of this model.
std::string early_stop_of(const Sketch& sketch, double duration) {
    struct SketchRun final : kit::ModelRun {
        SketchRun(const Settings& settings, const Sketch& model)
            : ModelRun(settings, {std::make_shared<Sketch>(model)}, {}) {}
        [[nodiscard]] Reading read(double /*t*/) const override { return {}; }
        [[nodiscard]] std::vector<Cell> outcomes() const override { return {}; }
        [[nodiscard]] std::vector<Prediction> theory() const override { return {}; }
        [[nodiscard]] Stage stage(int /*viewpoint*/) const override { return {}; }
        [[nodiscard]] Picture picture(double /*t*/, int /*viewpoint*/) const override { return {}; }
    };
    return SketchRun(settings_of("ladder", "", duration), sketch).early_stop();
}

Friction planar_friction(double mu) {
    Friction friction = friction_on_row_1(mu, mu);
    friction.planar = true;
    return friction;
}

TEST(Block, HoldsExactlyOnTheThresholdAndSlipsJustPastIt) {
    Random random(3);
    for (int trial = 0; trial < 200; ++trial) {
        const double angle = random.between(0.01, 1.4);
        Friction friction = friction_on_row_1(0.6 * std::tan(angle), std::tan(angle));
        friction.planar = trial % 2 == 1;
        const Trajectory held = block_on_slope(friction, angle).run(3);
        EXPECT_TRUE(held.events.empty()) << angle;
        EXPECT_EQ(held.state_at(3).q[1], 0);

        friction.holding *= 1 - 1e-10;
        const Trajectory slid = block_on_slope(friction, angle).run(3);
        EXPECT_NEAR(slid.state_at(3).u[1], 0.4 * g * std::sin(angle) * 3, 1e-12);
    }
}

TEST(Block, ThrownUpASteepSlopeComesBackMoreSlowly) {
    Sketch sketch = block_on_slope(friction_on_row_1(0.2, 0.3), 0.5);
    sketch.layout.velocities[1].start = -3.1;
    const double turn = 3.1 / (g * (std::sin(0.5) + 0.2 * std::cos(0.5)));
    const Trajectory motion = sketch.run(2);
    EXPECT_NEAR(motion.state_at(2).u[1], g * (std::sin(0.5) - 0.2 * std::cos(0.5)) * (2 - turn), 1e-12);
    EXPECT_THAT(event_names(motion.events), ElementsAre("slip"));
}

TEST(Block, OnASpringLosesTheSameAmplitudeEachSwingAndSticks) {
    constexpr double stiffness = 47;
    Sketch sketch = block(friction_on_row_1(0.15, 0.15), [](const State& state, Equations& equations) {
        equations.force[1] = -stiffness * state.q[1];
    });
    const double dead_zone = 0.15 * mass * g / stiffness;
    const double start = 10.4 * dead_zone;
    sketch.layout.positions[1].start = start;
    const Trajectory motion = sketch.run(9);
    ASSERT_THAT(event_names(motion.events), ElementsAre("slip", "hold"));
    EXPECT_NEAR(motion.events[1].t, 5 * pi * std::sqrt(mass / stiffness), 1e-11);
    const State last = motion.state_at(9);
    EXPECT_NEAR(last.q[1], -0.4 * dead_zone, 1e-11);
    EXPECT_NEAR(last.heat, stiffness * (start * start - last.q[1] * last.q[1]) / 2, 1e-10);
}

TEST(Block, OnABeltIsDraggedUpToSpeedAndHalfTheWorkIsHeat) {
    const Trajectory motion = block(friction_on_row_1(0.3, 0.4), [](const State&, Equations& equations) {
                                  equations.carried[1] = -1.7;
                              }).run(2);
    ASSERT_THAT(event_names(motion.events), ElementsAre("slip", "hold"));
    EXPECT_NEAR(motion.events[1].t, 1.7 / (0.3 * g), 1e-13);
    EXPECT_NEAR(motion.state_at(2).work, mass * 1.7 * 1.7, 1e-12);
    EXPECT_NEAR(motion.state_at(2).heat, mass * 1.7 * 1.7 / 2, 1e-12);
}

TEST(Block, OnABeltBreaksAwayWhenItsSpringBeatsStaticFriction) {
    Sketch sketch = block(friction_on_row_1(0.3, 0.4), [](const State& state, Equations& equations) {
        equations.carried[1] = -0.6;
        equations.force[1] = -47 * state.q[1];
    });
    sketch.layout.velocities[1].start = 0.6;
    EXPECT_NEAR(sketch.run(1).events.at(0).t, 0.4 * mass * g / 47 / 0.6, 1e-11);
}

// With u' = b − k u/|u|, the sum k|u| + b·u falls at the steady rate k² − |b|².
TEST(PlanarSlip, OnAGentleSlopeEndsAtTheClosedFormTime) {
    Random random(7);
    for (int trial = 0; trial < 150; ++trial) {
        const double angle = random.between(0.02, 0.7);
        const double mu = std::tan(angle) * (1 + random.magnitude(0.02, 10));
        const double heading = random.between(-pi, pi);
        const double speed = random.magnitude(0.05, 8);
        Sketch sketch = block_on_slope(planar_friction(mu), angle);
        sketch.layout.velocities[1].start = speed * std::cos(heading);
        sketch.layout.velocities[2].start = speed * std::sin(heading);
        const double b = g * std::sin(angle);
        const double k = mu * g * std::cos(angle);
        const double end = speed * (k + b * std::cos(heading)) / (k * k - b * b);

        SCOPED_TRACE(trial);
        const Trajectory motion = sketch.run(1.5 * end);
        ASSERT_THAT(event_names(motion.events), ElementsAre("slip", "hold"));
        EXPECT_NEAR(motion.events[1].t / end, 1, 1e-10);
        const State last = motion.state_at(motion.end);
        EXPECT_EQ(last.u.norm(), 0);
        EXPECT_NEAR(last.heat / (mass * (speed * speed / 2 + b * last.q[1])), 1, 1e-10);
    }
}

TEST(PlanarSlip, PushedAcrossACriticalSlopeEndsDownhillAtHalfItsSpeed) {
    Sketch sketch = block_on_slope(planar_friction(std::tan(0.4)), 0.4);
    sketch.layout.velocities[2].start = 1.3;
    const State last = sketch.run(30).state_at(30);
    EXPECT_NEAR(last.u[1], 1.3 / 2, 1e-10);
    EXPECT_NEAR(last.u[2], 0, 1e-10);
}

TEST(PlanarSlip, ThrownAlmostStraightUpASteepSlopeSwingsRoundAndSlidesOn) {
    const double b = g * std::sin(0.6);
    const double k = 0.4 * g * std::cos(0.6);
    for (const double sideways : {0.0, 1e-14, 1e-11, 1e-8, 1e-4, 0.7}) {
        Sketch sketch = block_on_slope(planar_friction(0.4), 0.6);
        sketch.layout.velocities[1].start = -2.1;
        sketch.layout.velocities[2].start = sideways;
        const Trajectory motion = sketch.run(3);
        const Vector u = motion.state_at(3).u;
        EXPECT_THAT(event_names(motion.events), ElementsAre("slip")) << sideways;
        EXPECT_NEAR(k * u.norm() + b * u[1], k * std::hypot(2.1, sideways) - b * 2.1 + (b * b - k * k) * 3, 1e-9)
            << sideways;
    }
}

// The fourth coordinate is a clock. A slip this small swings into line in a microsecond, and grows at |b| − k.
TEST(PlanarSlip, BarelyPastItsThresholdFollowsATurningPushInOnePhase) {
    constexpr double k = 0.3 * g;
    constexpr double excess = 1e-7 * k;
    Sketch sketch = block(planar_friction(0.3), [](const State& state, Equations& equations) {
        equations.mass(3, 3) = 1;
        equations.force.segment<2>(1) = mass * (k + excess) * Vector2(std::cos(state.q[3]), std::sin(state.q[3]));
    });
    sketch.layout.positions.emplace_back();
    sketch.layout.velocities.push_back({0.9});
    const Trajectory motion = sketch.run(3);
    EXPECT_EQ(motion.ending, Ending::duration_reached);
    EXPECT_EQ(motion.phases.size(), 1U);
    const Vector2 slip = motion.state_at(3).u.segment<2>(1);
    EXPECT_LT((slip - 3 * excess * Vector2(std::cos(2.7), std::sin(2.7))).norm(), 5e-9);
}

/// A uniform rod with its lower end on the floor. Coordinates: its centre's height and x, and its angle from the floor.
Sketch sliding_rod(double mu, double angle, double speed) {
    constexpr double half = 0.65;
    Sketch rod;
    rod.layout = {.positions = {{half * std::sin(angle)}, {}, {angle}},
                  .velocities = {{}, {speed}, {}},
                  .constraints = {floor_on_row_0},
                  .frictions = {friction_on_row_1(mu, mu)}};
    rod.mechanics = [](const State& state, Equations& equations) {
        const double up = half * std::sin(state.q[2]);
        const double across = half * std::cos(state.q[2]);
        equations.mass.diagonal().head<3>() << mass, mass, mass * half * half / 3;
        equations.force[0] = -mass * g;
        equations.gap[0] = state.q[0] - up;
        equations.rows.topLeftCorner<2, 3>() << 1, 0, -across, 0, 1, up;
        equations.bias.head<2>() << up * state.u[2] * state.u[2], across * state.u[2] * state.u[2];
    };
    return rod;
}

// Pushed foot first, N = m g / (1 + 3 cos θ (cos θ − μ sin θ)). At tan θ = 2 the divisor is zero for μ = 4/3.
TEST(SlidingRod, PressesEverHarderAsFrictionNearsFourThirds) {
    for (const double mu : {0.0, 0.9, 1.33}) {
        const Trajectory motion = sliding_rod(mu, std::atan(2), -4).run(1e-4);
        EXPECT_EQ(motion.ending, Ending::duration_reached);
        EXPECT_NEAR(motion.at(0).force[0] * (1.6 - 1.2 * mu) / (mass * g), 1, 1e-12);
    }
}

TEST(SlidingRod, HasNoMotionAboveFourThirds) {
    const Trajectory motion = sliding_rod(1.34, std::atan(2), -4).run(1);
    EXPECT_EQ(motion.ending, Ending::no_consistent_mode);
    EXPECT_EQ(motion.end, 0);
    EXPECT_EQ(motion.state_at(0).u[1], -4);
    EXPECT_THAT(early_stop_of(sliding_rod(1.34, std::atan(2), -4), 1), testing::HasSubstr("Painlevé"));
}

// x'' = 2 x³ from x = x' = 1 is 1 / (1 − t).
TEST(Block, DrivenToInfinityStopsThereAndFrictionIsNotBlamed) {
    Sketch launched = block(friction_on_row_1(0.2, 0.2), [](const State& state, Equations& equations) {
        equations.force[1] = mass * (2 * std::pow(1 + state.q[1], 3) + 0.2 * g);
    });
    launched.layout.velocities[1].start = 1;
    const Trajectory motion = launched.run(2);
    EXPECT_EQ(motion.ending, Ending::unresolved);
    EXPECT_NEAR(motion.end, 1, 1e-9);
    EXPECT_NEAR(motion.state_at(0.75).q[1], 3, 1e-10);
    EXPECT_THAT(early_stop_of(launched, 2), testing::HasSubstr("cannot be computed"));
}

TEST(SlidingRod, KeepsItsEnergyAndItsFootOnTheFloorAsItFalls) {
    const Trajectory motion = sliding_rod(0.35, 1.2, 0.8).run(0.45);
    ASSERT_EQ(motion.ending, Ending::duration_reached);
    const auto energy = [](const State& s) {
        return mass * (g * s.q[0] + (s.u[0] * s.u[0] + s.u[1] * s.u[1] + 0.65 * 0.65 / 3 * s.u[2] * s.u[2]) / 2) +
               s.heat;
    };
    for (double t = 0; t < 0.45; t += 0.013) {
        const State state = motion.state_at(t);
        EXPECT_NEAR(energy(state), energy(motion.state_at(0)), 1e-10);
        EXPECT_NEAR(state.q[0], 0.65 * std::sin(state.q[2]), 1e-11);
    }
}

TEST(Wheel, WhoseForcesCancelAboutItsContactStaysExactlyAtRest) {
    Random random(4);
    for (int trial = 0; trial < 50; ++trial) {
        const double radius = random.between(0.02, 0.5);
        const double force = random.between(1, 9);
        const Sketch wheel = block(friction_on_row_1(0.8, 0.8), [=](const State&, Equations& equations) {
            equations.mass(2, 2) = 0.4 * mass * radius * radius;
            equations.rows(1, 2) = -radius;
            equations.force.segment<2>(1) << force, -force * radius;
        });
        EXPECT_EQ(wheel.run(600).state_at(600).q.norm(), 0) << trial;
    }
}

// Judged alone, with the other holding, each contact here would be overloaded.
TEST(StackedBlocks, PulledHardAtTheTopOnlyTheUpperContactSlips) {
    Sketch stack;
    stack.layout = {.positions = {{}, {}},
                    .velocities = {{}, {}},
                    .frictions = {{.part = "floor", .row = 0, .kinetic = 7, .holding = 7, .on_slip = "slip"},
                                  {.part = "between", .row = 1, .kinetic = 4, .holding = 4, .on_slip = "slip"}}};
    stack.mechanics = [](const State&, Equations& equations) {
        equations.mass.diagonal().head<2>() << 3.7, mass;
        equations.rows.topLeftCorner<2, 2>() << 1, 0, -1, 1;
        equations.force[1] = 8;
    };
    const Trajectory motion = stack.run(2);
    ASSERT_EQ(motion.events.size(), 1U);
    EXPECT_EQ(motion.events[0].part, "between");
    EXPECT_EQ(motion.state_at(2).q[0], 0);
    EXPECT_NEAR(motion.state_at(2).u[1], (8 - 4) / mass * 2, 1e-13);
}

}  // namespace
}  // namespace spinlab::test
