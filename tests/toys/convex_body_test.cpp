// The mechanics that the tippe top, the rattleback and the coin share, against a method that knows nothing of modes.

#include "scenes/kit/convex_body.hpp"

#include <gmock/gmock.h>

#include "engine/motion/simulate.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {

/// Moreau's time stepping, in the room's axes. Each step finds the impulse that obeys Coulomb's law at its end, by
/// projecting onto the cone again and again. Its error is in proportion to the step.
class TimeStepper {
public:
    TimeStepper(const Trajectory& motion, const Settings& settings)
        : body_(dynamic_cast<const kit::ConvexBody&>(*motion.model)), mu_(settings["mu"]) {
        const State start = motion.state_at(0);
        attitude_ = kit::attitude_of(start);
        height_ = start.q[kit::ConvexBody::z];
        velocity = start.u.head<3>();
        momentum_ = attitude_ * body_.moments.cwiseProduct(start.u.segment<3>(kit::ConvexBody::wx));
    }

    void step(double dt) {
        drift(dt / 2);
        const Vector3 arm = attitude_ * body_.arm(attitude_.conjugate() * Vector3::UnitZ(), Vector3::Zero()).value;
        velocity.z() -= body_.g * dt;
        const Vector3 free = velocity + spin().cross(arm);
        Eigen::Matrix3d mobility;
        for (int k = 0; k < 3; ++k)
            mobility.col(k) = Vector3::Unit(k) / body_.mass + spin_of(arm.cross(Vector3::Unit(k))).cross(arm);
        find_impulse(mobility, free + Vector3::UnitZ() * std::max(height_ + arm.z(), 0.0) / dt);
        velocity += impulse_ / body_.mass;
        momentum_ += arm.cross(impulse_);
        slip = (free + mobility * impulse_).head<2>().norm();
        drift(dt / 2);
    }

    [[nodiscard]] Vector3 spin() const { return spin_of(momentum_); }

    Vector3 velocity;
    double slip = 0;

private:
    [[nodiscard]] Vector3 spin_of(const Vector3& momentum) const {
        return attitude_ * (attitude_.conjugate() * momentum).cwiseQuotient(body_.moments);
    }

    void drift(double dt) {
        const Quaternion before = attitude_;
        attitude_ = turn_by(spin() * dt / 2) * before;
        attitude_ = turn_by(spin() * dt) * before;
        height_ += velocity.z() * dt;
    }

    // In plain numbers, since the tests are not optimised.
    void find_impulse(const Eigen::Matrix3d& mobility, const Vector3& free) {
        const double* w = mobility.data();
        const double* b = free.data();
        double* p = impulse_.data();
        const auto rate = [&](int k) { return b[k] + w[k] * p[0] + w[3 + k] * p[1] + w[6 + k] * p[2]; };
        for (int round = 0; round < 100; ++round) {
            p[2] = std::max(p[2] - rate(2) / w[8], 0.0);
            const double x = p[0] - rate(0) / (w[0] + w[4]);
            const double y = p[1] - rate(1) / (w[0] + w[4]);
            const double size = std::sqrt(x * x + y * y);
            const double share = size > mu_ * p[2] ? mu_ * p[2] / size : 1;
            p[0] = share * x;
            p[1] = share * y;
        }
    }

    const kit::ConvexBody& body_;
    double mu_;
    Quaternion attitude_;
    double height_;
    Vector3 momentum_;
    Vector3 impulse_ = Vector3::Zero();
};

void expect_same_as_time_stepping(std::string_view scene, std::string_view assignments, double duration, int slips) {
    constexpr int steps = 15000;
    const auto motion = run_of(scene, assignments, duration);
    EXPECT_GE(std::ranges::count(motion->events(), "roll", &Event::name), slips);
    TimeStepper stepper(motions_of(*motion).front(), motion->settings());
    const Structure& sizes = motions_of(*motion).front().structure;
    int disagreements = 0;
    for (int i = 1; i <= steps; ++i) {
        stepper.step(duration / steps);
        if (i % 50 != 0) continue;
        const double t = duration * i / steps;
        disagreements += (stepper.slip > 1e-9) != (word_at(*motion, "regime", t) != "rolling") ? 1 : 0;
        ASSERT_LT((stepper.velocity - vector_at(*motion, "v", t)).norm(), 1e-3 * sizes.velocities.front().size) << t;
        ASSERT_LT((stepper.spin() - vector_at(*motion, "w", t)).norm(), 3e-3 * sizes.velocities.back().size) << t;
    }
    EXPECT_LE(disagreements, 1 + slips);
}

TEST(ConvexBody, ACoinSkidsAndGripsAsInTimeStepping) {
    expect_same_as_time_stepping("coin", "start=placed spin=25 lean=35 precession=6 mu=0.6", 0.4, 1);
}

TEST(ConvexBody, ARattlebackSlipsAgainAndAgainAsInTimeStepping) {
    expect_same_as_time_stepping("rattleback", "tilt=12 spin=-4 mu=0.15", 0.9, 3);
}

TEST(ConvexBody, ATippeTopGripsAsInTimeStepping) {
    expect_same_as_time_stepping("tippe", "spin=40 tilt=50 mu=0.3", 0.15, 1);
}

struct SpunBall final : kit::ConvexBody {
    SpunBall(const Settings& settings, const Vector3& spin)
        : ConvexBody(settings, Vector3::Constant(0.4 * settings["mass"] * kit::square(settings["radius"]))),
          radius(settings["radius"]) {
        set_down(settings, {.attitude = Quaternion::Identity(), .spin = spin, .length = radius});
    }
    [[nodiscard]] Arm arm(const Vector3& up, const Vector3& up_rate) const override {
        return {-radius * up, -radius * up_rate};
    }

    double radius;
};

TEST(ConvexBody, ABallSkidsAsInTheSphereScene) {
    const auto sphere = run_of("sphere", "v0x=0 v0y=0 spin=40 spin_theta=-30 spin_phi=55 beta=2.5 mu=0.2", 1.5);
    const Trajectory ball = simulate(std::make_shared<SpunBall>(sphere->settings(), vector_at(*sphere, "w", 0)), 1.5);
    ASSERT_EQ(event_names(ball.events), event_names(sphere->events()));
    EXPECT_NEAR(ball.events.back().t, sphere->events().back().t, 1e-10);
    for (const double t : {0.1, 0.4, 1.5}) {
        const State now = ball.state_at(t);
        EXPECT_LT((now.q.segment<3>(SpunBall::x) - vector_at(*sphere, "", t)).norm(), 1e-10);
        EXPECT_LT((SpunBall::spin(now) - vector_at(*sphere, "w", t)).norm(), 1e-9);
        EXPECT_NEAR(kit::attitude_of(now).w(), number_at(*sphere, "qw", t), 1e-9);
    }
}

}  // namespace
}  // namespace spinlab::test
