#pragma once

// A ball on the plane z = 0. Positions: x and y of the centre, and the gap under the ball. Velocities: v and ω, in
// world axes. Its attitude does not affect its motion, and is found afterwards.

#include "engine/motion/attitude.hpp"
#include "scenes/kit/touching_body.hpp"

namespace spinlab::kit {

struct Ball {
    enum Position : std::uint8_t { x, y, gap };
    enum Velocity : std::uint8_t { vx, vy, vz, wx, wy, wz };
    enum Row : std::uint8_t { normal, slip_x, slip_y, roll_x, roll_y };

    explicit Ball(const Settings& settings);

    /// `speed` is a typical one.
    [[nodiscard]] Structure structure(const Vector3& position, const Vector3& velocity, const Vector3& spin,
                                      double speed) const;
    /// All but the applied force.
    void evaluate(const State& state, Equations& equations) const;

    [[nodiscard]] Vector3 centre(const State& state) const { return state.q.head<3>() + Vector3(0, 0, radius); }
    [[nodiscard]] static Vector3 velocity(const State& state) { return state.u.segment<3>(vx); }
    [[nodiscard]] static Vector3 spin(const State& state) { return state.u.segment<3>(wx); }
    [[nodiscard]] static Vector3 slip(const Snapshot& now) { return {now.rate[slip_x], now.rate[slip_y], 0}; }
    [[nodiscard]] static Vector3 friction(const Snapshot& now) { return {now.force[slip_x], now.force[slip_y], 0}; }

    double radius;
    double mass;
    double beta;
    double inertia;
    double g;
    double mu;
    Friction grip;
};

/// The columns and the picture of any scene with one ball.
class BallRun : public ModelRun {
public:
    [[nodiscard]] Reading read(double t) const override;

protected:
    /// `weight` is in the floor's axes.
    BallRun(const Settings& settings, std::shared_ptr<const Model> model, Vector3 weight, const std::stop_token& stop);

    /// The ball, its spin, its slip and its free-body diagram.
    [[nodiscard]] Picture ball_picture(const Snapshot& now) const;
    [[nodiscard]] Energy energy(const State& state) const;
    [[nodiscard]] const Ball& ball() const { return ball_; }

private:
    [[nodiscard]] TouchingBody touching(const Snapshot& now) const;

    Ball ball_;
    Vector3 weight_;
    Attitude attitude_;
};

}  // namespace spinlab::kit
