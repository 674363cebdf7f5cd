#include <gmock/gmock.h>

#include "tests/engine/models.hpp"
#include "tests/support/random.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {
using testing::ElementsAre;

constexpr double height = 0.8;
const double fall_time = std::sqrt(2 * height / g);

Sketch dropped_point(double restitution, double mu = 0) {
    Sketch point = block_on_slope(friction_on_row_1(mu, mu), 0);
    point.layout.positions[0].start = height;
    point.layout.constraints[0].restitution = restitution;
    return point;
}

TEST(BouncingPoint, EndlessBouncesEndInFiniteTimeAsHeat) {
    for (const double e : {0.0, 0.3, 0.8, 0.99}) {
        SCOPED_TRACE(e);
        const double zeno = fall_time * (1 + e) / (1 - e);
        const Trajectory motion = dropped_point(e).run(zeno + 2);
        ASSERT_EQ(motion.ending, Ending::duration_reached);
        EXPECT_EQ(motion.events.back().name, "land");
        EXPECT_NEAR(motion.events.back().t / zeno, 1, 1e-10);
        const Snapshot last = motion.at(motion.end);
        EXPECT_NEAR(last.heat, mass * g * height, 1e-11);
        EXPECT_NEAR(last.force[0], mass * g, 1e-13);
    }
}

TEST(BouncingPoint, PerfectlyElasticOneKeepsItsRhythm) {
    const Trajectory motion = dropped_point(1).run(1000 * fall_time);
    ASSERT_EQ(motion.events.size(), 500U);
    EXPECT_NEAR(motion.events.back().t, 999 * fall_time, 1e-9);
    EXPECT_NEAR(motion.state_at(motion.end).q[0], height, 1e-11);
    EXPECT_NEAR(motion.state_at(motion.end).heat, 0, 1e-11);
}

TEST(BouncingPoint, ImpactFrictionMayStopTheSlipButNeverReversesIt) {
    const double most = 0.25 * (1 + 0.6) * g * fall_time;
    for (const double speed : {0.5 * most, 1.7 * most}) {
        Sketch point = dropped_point(0.6, 0.25);
        point.layout.velocities[1].start = speed;
        const State after = point.run(1.5 * fall_time).state_at(1.5 * fall_time);
        EXPECT_NEAR(after.u[1], std::max(0.0, speed - most), 1e-13);
        EXPECT_NEAR(after.heat + mass * (after.u.squaredNorm() / 2 + g * after.q[0]),
                    mass * (speed * speed / 2 + g * height), 1e-12);
    }
}

TEST(BouncingPoint, StopsAtTheLimitOfEventsAndKeepsTheRunSoFar) {
    const Trajectory motion = dropped_point(1).run(4 * max_events * fall_time);
    EXPECT_EQ(motion.ending, Ending::too_many_events);
    EXPECT_NEAR(motion.end / fall_time, 2 * max_events, 3);
    EXPECT_NEAR(motion.state_at(20 * fall_time).q[0], height, 1e-12);
}

TEST(ThrownPoint, StopsAtAMarkThatItWouldPassAndReturnTo) {
    constexpr double speed = 4.3;
    constexpr double apex = speed * speed / (2 * g);
    for (const double line : {0.5 * apex, 0.9999 * apex, 1.0001 * apex}) {
        Sketch point;
        point.layout = {.positions = {{}}, .velocities = {{speed}}, .terminal_events = {{"point", "finish"}}};
        point.mechanics = [line](const State& state, Equations& equations) {
            equations.mass(0, 0) = mass;
            equations.force[0] = -mass * g;
            equations.terminal_gap[0] = line - state.q[0];
        };
        for (const double duration : {0.45, 0.9, 7.0, 300.0}) {
            const Trajectory motion = point.run(duration);
            EXPECT_EQ(motion.ending, line < apex ? Ending::terminal_event : Ending::duration_reached);
            EXPECT_NEAR(motion.end, line < apex ? (speed - std::sqrt(2 * g * (apex - line))) / g : duration, 1e-10)
                << line << " " << duration;
        }
    }
}

// Its height and angle are polynomials in time, so one step covers the whole flight.
TEST(ThrownRod, SpinningTipIsCaughtTheFirstTimeItReachesTheFloor) {
    Random random(9);
    for (int trial = 0; trial < 200; ++trial) {
        const double spin = random.magnitude(3, 300);
        const double start = random.between(0.7, 3);
        Sketch rod;
        rod.layout = {.positions = {{start}, {}}, .velocities = {{}, {spin}}, .terminal_events = {{"tip", "land"}}};
        rod.mechanics = [](const State& state, Equations& equations) {
            equations.mass(0, 0) = equations.mass(1, 1) = mass;
            equations.force[0] = -mass * g;
            equations.terminal_gap[0] = state.q[0] - 0.65 * std::sin(state.q[1]);
        };
        double scanned = 0;
        while (start - g * scanned * scanned / 2 > 0.65 * std::sin(spin * scanned)) scanned += 1e-5;
        EXPECT_NEAR(rod.run(random.magnitude(1, 100)).end, scanned, 1e-5) << trial;
    }
}

/// A point in x and z whose distance from the origin is at least (`side` = 1) or at most (−1) the radius.
Sketch point_and_circle(double radius, double side, double speed) {
    Sketch point;
    point.layout = {.positions = {{0, radius}, {side * radius, radius}},
                    .velocities = {{speed}, {}},
                    .length = radius,
                    .constraints = {floor_on_row_0}};
    point.mechanics = [=](const State& state, Equations& equations) {
        const double distance = state.q.norm();
        const double outward = state.q.dot(state.u) / distance;
        equations.mass(0, 0) = equations.mass(1, 1) = mass;
        equations.force[1] = -mass * g;
        equations.gap[0] = side * (distance - radius);
        equations.rows.row(0) = side / distance * state.q;
        equations.bias[0] = side * (state.u.squaredNorm() - outward * outward) / distance;
    };
    return point;
}

TEST(PointOnADome, LeavesAtTwoThirdsOfItsEnergyHeight) {
    const Trajectory motion = point_and_circle(1.9, 1, 0.4).run(3);
    ASSERT_THAT(event_names(motion.events), ElementsAre("leave"));
    EXPECT_NEAR(motion.state_at(motion.events[0].t).q[1], 2.0 / 3 * (1.9 + 0.4 * 0.4 / (2 * g)), 1e-11);
}

// A string that goes slack at an angle θ above the horizontal is taut again after 4 v cos θ / g.
TEST(Pendulum, StringGoesSlackAndJerksTautAgain) {
    const Trajectory motion = point_and_circle(0.7, -1, std::sqrt(3.5 * g * 0.7)).run(1.3);
    ASSERT_THAT(event_names(motion.events), ElementsAre("leave", "land"));
    EXPECT_NEAR(motion.state_at(motion.events[0].t).q[1], 0.7 / 2, 1e-11);
    EXPECT_NEAR(motion.events[1].t - motion.events[0].t, std::sqrt(6 * 0.7 / g), 1e-10);
}

TEST(Pendulum, KeepsItsLengthAndEnergyForHundredsOfSwings) {
    const State last = point_and_circle(0.7, -1, 2.9).run(400).state_at(400);
    EXPECT_NEAR(last.q.norm(), 0.7, 1e-12);
    EXPECT_NEAR(last.u.squaredNorm() / 2 + g * (last.q[1] + 0.7), 2.9 * 2.9 / 2, 1e-8);
}

TEST(Spring, StopsAtTheLimitOfStepsAndKeepsTheRunSoFar) {
    Sketch spring;
    spring.layout = {.positions = {{0.3}}, .velocities = {{0, 300}}};
    spring.mechanics = [](const State& state, Equations& equations) {
        equations.mass(0, 0) = mass;
        equations.force[0] = -mass * 1e6 * state.q[0];
    };
    const Trajectory motion = spring.run(3600);
    EXPECT_EQ(motion.ending, Ending::too_many_steps);
    EXPECT_EQ(std::ssize(motion.steps), max_steps);
    EXPECT_NEAR(motion.state_at(motion.end).q[0], 0.3 * std::cos(1e3 * motion.end), 1e-7);

    // Late steps keep only their first state, and must still end where the next one starts.
    const std::size_t late = max_steps - 7;
    EXPECT_FALSE(motion.steps.polynomial(late));
    const DenseStep again = motion.dense_step(late);
    EXPECT_LT((again.at(again.length) - motion.steps.first_state(late + 1)).norm(), 1e-12);
}

TEST(Simulation, CancelledRunStillAnswersForItsStart) {
    std::stop_source source;
    source.request_stop();
    const Trajectory motion = dropped_point(0.5).run(3, source.get_token());
    EXPECT_EQ(motion.ending, Ending::cancelled);
    EXPECT_EQ(motion.at(2).q[0], height);
}

TEST(Simulation, ModelTooLargeForTheEngineIsRefused) {
    Sketch many_coordinates = dropped_point(0);
    many_coordinates.layout.velocities.resize(capacity + 1);
    EXPECT_THROW(std::ignore = many_coordinates.run(1), std::length_error);
    Sketch many_rows = dropped_point(0);
    many_rows.layout.frictions[0].row = row_capacity - 1;
    many_rows.layout.frictions[0].planar = true;
    EXPECT_THROW(std::ignore = many_rows.run(1), std::length_error);
}

}  // namespace
}  // namespace spinlab::test
