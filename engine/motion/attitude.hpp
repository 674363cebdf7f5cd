#pragma once

#include <deque>
#include <mutex>
#include <optional>

#include "engine/motion/trajectory.hpp"
#include "engine/numerics/rotation.hpp"

namespace spinlab {

/// The attitude of a body whose motion does not depend on it, such as a ball. In the state it would force short steps
/// on the whole run, so it is integrated afterwards, only as far as it is asked for. Safe to use from any thread.
class Attitude {
public:
    /// How far a body may turn, in radians, about an axis that is itself turning. A steady axis has no limit.
    static constexpr double max_turning = 400'000;

    /// Gives the spin, in world axes, from the trajectory's velocities.
    using SpinMatrix = Eigen::Matrix<double, 3, capacity>;
    /// For a spin whose first `count` components are the velocities from `first` on.
    [[nodiscard]] static SpinMatrix spin_from(int first, int count = 3) {
        SpinMatrix matrix = SpinMatrix::Zero();
        matrix.block(0, first, count, count).setIdentity();
        return matrix;
    }

    Attitude(const Trajectory& trajectory, SpinMatrix spin) : trajectory_(trajectory), spin_(std::move(spin)) {}

    /// From body axes to world axes, which agree at t = 0. Empty past `max_turning`.
    [[nodiscard]] std::optional<Quaternion> at(double t) const;

private:
    /// The attitude at the start of a short run of equal Magnus steps, all within one step of the trajectory.
    struct Knot {
        double t = 0;
        std::size_t step = 0;
        double offset = 0;
        double spacing = 0;
        Quaternion attitude = Quaternion::Identity();
    };

    /// Makes `spin` speak of this step of the trajectory.
    void load(std::size_t step) const;
    [[nodiscard]] Vector3 spin(double offset) const;
    [[nodiscard]] Quaternion advance(const Knot& knot, double span) const;
    [[nodiscard]] double spacing_for(double span) const;
    void add_knot() const;

    const Trajectory& trajectory_;
    SpinMatrix spin_;
    mutable std::mutex mutex_;
    mutable std::deque<Knot> knots_;
    /// The end of what the knots cover.
    mutable Knot frontier_;
    mutable std::optional<std::size_t> loaded_step_;
    mutable double loaded_length_ = 0;
    mutable std::array<Vector3, dense_term_count> loaded_;
};

}  // namespace spinlab
