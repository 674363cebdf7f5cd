#include <gtest/gtest.h>

#include <cmath>

#include "engine/numerics/crossing.hpp"
#include "engine/numerics/dop853.hpp"

namespace spinlab {
namespace {

// A planet on a circle: nonlinear, so every order condition counts, and yet known exactly.
constexpr double orbit_radius = 1.7;
constexpr double orbit_rate = 0.8;

PackedState planet_at(double t) {
    const double c = orbit_radius * std::cos(orbit_rate * t);
    const double s = orbit_radius * std::sin(orbit_rate * t);
    PackedState state = PackedState::Zero();
    state.head<4>() << c, s, -orbit_rate * s, orbit_rate * c;
    return state;
}

Dop853 planet_stepper() {
    const auto gravity = [](const PackedState& state, PackedState& rate) {
        const double pull = orbit_rate * orbit_rate * std::pow(orbit_radius / std::hypot(state[0], state[1]), 3);
        rate.setZero();
        rate.head<4>() << state[2], state[3], -pull * state[0], -pull * state[1];
    };
    Dop853 stepper(gravity, PackedState::Ones());
    stepper.restart(planet_at(0));
    return stepper;
}

double error_within_step(double length, double fraction) {
    Dop853 stepper = planet_stepper();
    std::ignore = stepper.attempt(length);
    DenseStep dense;
    stepper.accept(dense);
    return ((fraction == 1 ? stepper.state() : dense.at(fraction * length)) - planet_at(fraction * length)).norm();
}

TEST(Integrator, OneStepErrsAsTheNinthPowerOfItsLength) {
    EXPECT_NEAR(std::log2(error_within_step(0.4, 1) / error_within_step(0.2, 1)), 9, 0.4);
}

TEST(Integrator, DenseOutputErrsAsTheEighthPower) {
    for (const double fraction : {0.17, 0.5, 0.83}) {
        EXPECT_NEAR(std::log2(error_within_step(0.25, fraction) / error_within_step(0.125, fraction)), 8, 0.5);
    }
}

TEST(Integrator, DenseOutputMeetsBothEndsOfItsStep) {
    Dop853 stepper = planet_stepper();
    std::ignore = stepper.attempt(0.9);
    DenseStep dense;
    stepper.accept(dense);
    EXPECT_EQ((dense.at(0) - planet_at(0)).norm(), 0);
    EXPECT_LT((dense.at(0.9) - stepper.state()).norm(), 1e-15);
}

TEST(Integrator, EstimateRefusesALongStepAndPassesAShortOne) {
    EXPECT_GT(planet_stepper().attempt(1), 1e-12);
    EXPECT_LT(planet_stepper().attempt(0.05), 1e-12);
    EXPECT_LT(error_within_step(0.05, 1), 1e-12);
}

TEST(Integrator, StepThatLeavesTheEquationsDomainHasInfiniteError) {
    const auto draining = [](const PackedState& level, PackedState& rate) { rate.setConstant(-std::sqrt(level[0])); };
    Dop853 stepper(draining, PackedState::Ones());
    stepper.restart(PackedState::Constant(0.3));
    EXPECT_EQ(stepper.attempt(50), std::numeric_limits<double>::infinity());
}

/// As the engine asks: the quick test first.
std::optional<double> crossing_of(const std::function<double(double)>& value, double length) {
    StepSamples samples{};
    for (std::size_t i = 0; i < samples.size(); ++i) {
        samples[i] = value(length * static_cast<double>(i) / static_cast<double>(samples.size() - 1));
    }
    return may_cross(samples) ? first_crossing(value, samples, length) : std::nullopt;
}

TEST(Crossing, FallThroughZeroIsFoundToTheLastDigits) {
    EXPECT_NEAR(crossing_of([](double t) { return std::cos(t) - 0.3; }, 2.5).value(), std::acos(0.3), 2e-15);
}

TEST(Crossing, BriefDipIsFoundAnywhereInTheStep) {
    for (double bottom = 0.01; bottom < 3; bottom += 0.0299) {
        const auto found = crossing_of([&](double t) { return (t - bottom) * (t - bottom) - 1e-6; }, 3);
        EXPECT_NEAR(found.value_or(-1), bottom - 1e-3, 1e-13);
    }
}

TEST(Crossing, NearMissIsNone) {
    EXPECT_FALSE(crossing_of([](double t) { return (t - 1.1) * (t - 1.1) + 1e-9; }, 3));
}

TEST(Crossing, FirstOfThreeIsTaken) {
    const auto found = crossing_of([](double t) { return (0.4 - t) * (1.3 - t) * (2.6 - t); }, 3);
    EXPECT_NEAR(found.value(), 0.4, 1e-15);
}

TEST(Crossing, TakeOffIsNotTakenForTheLanding) {
    EXPECT_NEAR(crossing_of([](double t) { return t * (1e-7 - t); }, 3).value(), 1e-7, 1e-21);
}

TEST(Crossing, ValueThatNeverRisesCrossesAtOnce) {
    EXPECT_EQ(crossing_of([](double t) { return -t; }, 3), 0.0);
}

}  // namespace
}  // namespace spinlab
