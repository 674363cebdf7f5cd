#include <gtest/gtest.h>

#include <numbers>

#include "engine/dynamics/rolling.hpp"
#include "engine/motion/attitude.hpp"
#include "tests/engine/models.hpp"
#include "tests/support/random.hpp"

namespace spinlab::test {
namespace {

/// A ball whose spin changes at the rate `change(spin)`.
Trajectory spinning(const Vector3& start, const std::function<Vector3(const Vector3&)>& change, double duration) {
    Sketch ball;
    ball.layout = {.positions = {{}, {}, {}}, .velocities = {{start.x()}, {start.y()}, {start.z()}}};
    ball.mechanics = [change](const State& state, Equations& equations) {
        equations.mass.diagonal().head<3>().setConstant(0.04);
        equations.force.head<3>() = 0.04 * change(state.u.head<3>());
    };
    return ball.run(duration);
}

Trajectory under_steady_torque(const Vector3& start, const Vector3& change, double duration) {
    return spinning(
        start, [change](const Vector3&) { return change; }, duration);
}

/// Unlike the angle between them, this sees the sign.
double distance(const Quaternion& a, const Quaternion& b) { return (a.coeffs() - b.coeffs()).norm(); }

Quaternion about(const Vector3& rate, double t) {
    return Quaternion(Eigen::AngleAxisd(rate.norm() * t, rate.normalized()));
}

TEST(Attitude, SteadySpinBringsTheQuaternionBackAfterTwoTurns) {
    const Trajectory motion = under_steady_torque(2 * std::numbers::pi / 7 * Vector3(2, -3, 6), Vector3::Zero(), 3000);
    const Attitude attitude(motion, Attitude::spin_from(0));
    EXPECT_NEAR(attitude.at(1).value().w(), -1, 1e-14);
    EXPECT_LT(distance(attitude.at(2).value(), Quaternion::Identity()), 1e-14);
    EXPECT_LT(distance(attitude.at(3000).value(), Quaternion::Identity()), 1e-10);
}

TEST(Attitude, SpinThatSweepsAConeIsTwoSteadyTurnsComposed) {
    const Vector3 start(7, 0, 4);
    const Vector3 sweep(0, 0, 2.6);
    const Trajectory motion = spinning(
        start, [&](const Vector3& spin) { return sweep.cross(spin); }, 6);
    const Attitude attitude(motion, Attitude::spin_from(0));
    for (const double t : {6.0, 0.0, 0.37, 4.1}) {
        EXPECT_LT(distance(attitude.at(t).value(), about(sweep, t) * about(start - sweep, t)), 1e-10) << t;
    }
}

TEST(Attitude, UnderASteadyTorqueAgreesWithFineRungeKuttaSteps) {
    const Vector3 start(30, -10, 5);
    const Vector3 change(-37, 41, 0);
    const auto rate = [&](double t, const Eigen::Vector4d& q) -> Eigen::Vector4d {
        const Vector3 spin = start + t * change;
        return (Quaternion(0, spin.x(), spin.y(), spin.z()) * Quaternion(q)).coeffs() / 2;
    };
    constexpr int steps = 10'000;
    constexpr double h = 0.7 / steps;
    Eigen::Vector4d q = Quaternion::Identity().coeffs();
    for (int i = 0; i < steps; ++i) {
        const Eigen::Vector4d k1 = rate(i * h, q);
        const Eigen::Vector4d k2 = rate((i + 0.5) * h, q + h / 2 * k1);
        const Eigen::Vector4d k3 = rate((i + 0.5) * h, q + h / 2 * k2);
        q += h / 6 * (k1 + 2 * k2 + 2 * k3 + rate((i + 1) * h, q + h * k3));
    }
    const Trajectory motion = under_steady_torque(start, change, 0.7);
    EXPECT_LT(distance(Attitude(motion, Attitude::spin_from(0)).at(0.7).value(), Quaternion(q)), 1e-10);
}

TEST(Attitude, NeverJumpsInSignNorDependsOnWhatWasAskedBefore) {
    const Trajectory motion = under_steady_torque({30, -10, 5}, {-17, 11, 0}, 3);
    const Attitude forward(motion, Attitude::spin_from(0));
    const Attitude end_first(motion, Attitude::spin_from(0));
    ASSERT_TRUE(end_first.at(3));
    Quaternion last = Quaternion::Identity();
    for (double t = 0; t < 3; t += 0.004) {
        const Quaternion now = forward.at(t).value();
        ASSERT_GT(now.dot(last), 0.99) << t;
        ASSERT_EQ(distance(now, end_first.at(t).value()), 0) << t;
        last = now;
    }
}

TEST(Attitude, IsEmptyPastItsLimitOfTurning) {
    const Trajectory motion = under_steady_torque({1e5, 0, 0}, {0, 1e3, 0}, 20);
    const Attitude attitude(motion, Attitude::spin_from(0));
    EXPECT_FALSE(attitude.at(20));
    EXPECT_TRUE(attitude.at(1));
}

TEST(RollingSpin, IsRightToRoundingAndLeavesTheTouchingPointStill) {
    using Precise = Eigen::Matrix<long double, 3, 1>;
    constexpr double radius = 0.037;
    constexpr double roundoff = 0x1p-53;
    Random random(37);
    const auto any_vector = [&] {
        return Vector3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
    };
    for (int roll = 0; roll < 400; ++roll) {
        const Vector3 normal = any_vector().normalized();
        const Vector3 heading = normal.cross(any_vector()).normalized();
        const Vector3 velocity = random.magnitude(1e-3, 1e2) * heading;
        const Vector3 spin = rolling_spin(normal, velocity, radius);

        const Precise n = normal.cast<long double>();
        const Precise v = velocity.cast<long double>();
        const Precise precise =
            Precise(n[1] * v[2] - n[2] * v[1], n[2] * v[0] - n[0] * v[2], n[0] * v[1] - n[1] * v[0]) / radius;
        EXPECT_LE((spin.cast<long double>() - precise).norm(), 8 * roundoff * precise.norm());
        EXPECT_LE((velocity + spin.cross(-radius * normal)).norm(), 16 * roundoff * velocity.norm());
    }
}

}  // namespace
}  // namespace spinlab::test
